# Two plug-ins for an installed sparc-perm, and their tests:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=<prefix> && cmake --build build
#   ctest --test-dir build
cmake_minimum_required(VERSION 3.25)
project(plugin-examples LANGUAGES CXX)

find_package(SparcPerm 0.1 REQUIRED)
foreach(plugin IN ITEMS SlowPermi TwoStarts)
  add_library(${plugin} MODULE ${plugin}.cpp)
  target_link_libraries(${plugin} PRIVATE SparcPerm::Plugin)
  set_target_properties(${plugin} PROPERTIES PREFIX "")
endforeach()
configure_file(configurations.toml configurations.toml COPYONLY)

enable_testing()
find_package(Python3 REQUIRED)
find_file(LIT lit.py REQUIRED HINTS "${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit")
add_test(NAME lit COMMAND Python3::Interpreter "${LIT}" -v
  "-Dtools=${SparcPerm_TOOLS_DIR}:${LLVM_TOOLS_BINARY_DIR}"
  "-Dplugins=${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/test")

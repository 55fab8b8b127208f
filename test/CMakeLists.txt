find_package(GTest CONFIG REQUIRED)
find_package(Python3 3.11 REQUIRED)
find_file(PERM_LIT lit.py REQUIRED
          HINTS "${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit")

add_custom_target(test-programs)
perm_add_subdirectories()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND Python3::Interpreter "${PERM_LIT}" -sv
                          "${CMAKE_CURRENT_BINARY_DIR}")
# It is hundreds of tests in one.
set_tests_properties(lit PROPERTIES TIMEOUT 2400)

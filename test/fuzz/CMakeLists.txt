# scripts/fuzz sets this, with the sanitizers, in a build folder of its own.
# Without it the targets replay their seeds, and mutants of them, as tests.
option(PERM_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)

find_program(PERM_SPARC_LD sparc64-linux-gnu-ld REQUIRED)
set(seeds "${CMAKE_CURRENT_BINARY_DIR}/seeds")
set(guest "${seeds}/elf/guest")
file(MAKE_DIRECTORY "${seeds}/elf" "${seeds}/code")
add_custom_command(OUTPUT "${guest}" "${seeds}/code/body"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-mc" -triple=sparc -filetype=obj
          "${CMAKE_CURRENT_SOURCE_DIR}/guest.s" -o guest.o
  COMMAND "${PERM_SPARC_LD}" -m elf32_sparc -N --no-warn-rwx-segments
          -Ttext=0x40000000 --section-start=.body=0x40002000
          guest.o -o "${guest}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy" -O binary -j .body
          "${guest}" "${seeds}/code/body"
  DEPENDS guest.s VERBATIM)
add_custom_target(fuzz-guest DEPENDS "${guest}")

if(PERM_LIBFUZZER)
  add_library(PermFuzzMain OBJECT EXCLUDE_FROM_ALL Entry.cpp)
  target_link_options(PermFuzzMain INTERFACE -fsanitize=fuzzer)
  # The pipeline inlines every instruction into its loop. With the sanitizers'
  # checks added, optimising that takes minutes.
  set_source_files_properties(
    "${PROJECT_SOURCE_DIR}/fpga-model/Core/Pipeline/Pipeline.cpp"
    TARGET_DIRECTORY PermModel PROPERTIES COMPILE_OPTIONS -O0)
else()
  add_library(PermFuzzMain OBJECT EXCLUDE_FROM_ALL Replay.cpp)
  target_link_libraries(PermFuzzMain PUBLIC PermNotation)
endif()
target_link_libraries(PermFuzzMain PUBLIC perm-settings)

# The seeds in seeds/<name> join the generated ones in the build folder.
function(perm_add_fuzzer name source library)
  set(target fuzz-${name})
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${target} PRIVATE PermFuzzMain ${library})
  target_compile_definitions(${target} PRIVATE PERM_FUZZ_GUEST="${guest}")
  target_compile_options(${target} PRIVATE -O1)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
  add_dependencies(${target} fuzz-guest)
  add_dependencies(test-programs ${target})

  file(GLOB stored CONFIGURE_DEPENDS "seeds/${name}/*")
  file(MAKE_DIRECTORY "${seeds}/${name}")
  foreach(seed IN LISTS stored)
    configure_file("${seed}" "${seeds}/${name}" COPYONLY)
  endforeach()
  if(NOT PERM_LIBFUZZER)
    add_test(NAME ${target} COMMAND ${target} "${seeds}/${name}")
  endif()
endfunction()

perm_add_fuzzer(graphs Graphs.cpp PermNotation)
perm_add_fuzzer(records Records.cpp PermStats)
perm_add_fuzzer(elf Elf.cpp PermModel)
perm_add_fuzzer(code Code.cpp PermModel)
perm_add_fuzzer(gdb Gdb.cpp PermModel)

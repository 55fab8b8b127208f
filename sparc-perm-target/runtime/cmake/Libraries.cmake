# The rules that compile a library in every flavour. A source file goes through
# the front end and the optimiser once, and through the back end once per flavour.
# The two float ABIs differ only in the back end, so they share most IR too.

set(target_flags --target=sparc-unknown-elf -mcpu=leon3 -O2
    -ffunction-sections -fdata-sections)
set(plain_flags "")
set(perm_flags -mperm -mllvm -perm-verify ${PERM_RUNTIME_FLAGS})
set(control_flags ${perm_flags} -mperm-lowering=moves)
set(perm-untuned_flags ${perm_flags} -mno-leon3-tune)
set(control-untuned_flags ${control_flags} -mno-leon3-tune)
foreach(width RANGE 2 4)
  set(perm-width${width}_flags ${perm_flags} -mperm-width=${width})
endforeach()

set(hard_flavours ${flavours})
set(soft_flavours "")
foreach(flavour IN LISTS hard_flavours)
  list(APPEND soft_flavours ${flavour}-soft)
  set(${flavour}-soft_flags ${${flavour}_flags} -msoft-float)
endforeach()

set(objects "${CMAKE_CURRENT_BINARY_DIR}/objects")
foreach(folder shared hard soft ${hard_flavours} ${soft_flavours})
  file(MAKE_DIRECTORY "${objects}/${folder}")
endforeach()

# add_member_for(<abi> <library> <name> <source> <flag>...)
# <abi> is hard or soft, or shared for a member that is the same in both.
function(add_member_for abi library name source)
  cmake_path(ABSOLUTE_PATH source)
  if(source MATCHES "\\.S$")
    set(output "${objects}/${abi}/${name}.o")
    set(mode -Wa,--noexecstack)
  else()
    set(output "${objects}/${abi}/${name}.bc")
    set(mode -emit-llvm)
  endif()
  if(abi STREQUAL "soft")
    list(APPEND mode -msoft-float)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${clang}" ${target_flags} -nostdlibinc ${ARGN} -isystem "${sysroot}/include"
            "-ffile-prefix-map=${CMAKE_CURRENT_BINARY_DIR}/=" ${mode}
            -MD -MF "${output}.d" -c "${source}" -o "${output}"
    DEPENDS "${source}" ${clang_dependency}
    DEPFILE "${output}.d"
    COMMENT "Compiling ${library}/${name}" VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY ${abi}-${library} "${output}")
  set_property(DIRECTORY PROPERTY recipe-${name} "${source}" ${ARGN}) # For Threads.cmake.
endfunction()

# add_member(<library> <name> <source> <flag>...)
function(add_member)
  add_member_for(shared ${ARGN})
endfunction()

# Compiles the files of IR in <flavour>, and appends the objects to the caller's
# list "members", and the file of their statistics to its list "records".
function(generate_code flavour library)
  set(outputs "")
  foreach(input IN LISTS ARGN)
    cmake_path(GET input STEM LAST_ONLY name)
    list(APPEND outputs "${objects}/${flavour}/${name}.o")
  endforeach()
  set(compile "${clang}" ${target_flags} ${${flavour}_flags} -Xclang -disable-llvm-passes)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GenerateCode.cmake")
  set(statistics "${objects}/${flavour}/${name}.jsonl")
  set(written "")
  if(NOT flavour MATCHES "^plain")
    list(APPEND compile "-mperm-stats=${statistics}")
    set(written "${statistics}")
    set(records ${records} "${statistics}" PARENT_SCOPE)
  endif()
  add_custom_command(OUTPUT ${outputs} ${written}
    COMMAND rm -f "${statistics}"
    COMMAND "${CMAKE_COMMAND}" "-DCOMPILE=${compile}" "-DINPUTS=${ARGN}"
            "-DFOLDER=${objects}/${flavour}" -P "${script}"
    DEPENDS ${ARGN} "${script}" ${clang_dependency}
    COMMENT "Generating ${flavour} code for ${library}, up to ${name}" VERBATIM)
  set(members ${members} ${outputs} PARENT_SCOPE)
endfunction()

# Adds the rule for <archive>, which is <library> in <flavour>, and its records.
function(add_archive archive flavour library)
  set(records "")
  set(members ${ARGN})
  list(FILTER members INCLUDE REGEX "\\.o$")
  list(FILTER ARGN INCLUDE REGEX "\\.bc$")
  list(LENGTH ARGN count)
  foreach(first RANGE 0 ${count} 32)
    if(first LESS count)
      list(SUBLIST ARGN ${first} 32 batch)
      generate_code(${flavour} ${library} ${batch})
    endif()
  endforeach()

  set(listing "${objects}/${flavour}/${library}.rsp")
  list(JOIN members "\"\n\"" lines)
  file(GENERATE OUTPUT "${listing}" CONTENT "\"${lines}\"\n")
  cmake_path(REPLACE_EXTENSION archive LAST_ONLY .jsonl OUTPUT_VARIABLE joined)
  set(join "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/JoinRecords.cmake")
  if(library IN_LIST weak_libraries)
    set(weaken COMMAND "${PERM_LLVM_OBJCOPY}" --weaken "${archive}")
  endif()
  add_custom_command(OUTPUT "${archive}" BYPRODUCTS "${joined}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${records}" "-DOUTPUT=${joined}" -P "${join}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${PERM_LLVM_AR}" qcs "${archive}" "@${listing}" ${weaken}
    DEPENDS ${members} "${listing}" "${join}"
    COMMENT "Archiving ${flavour}/${library}.a" VERBATIM)
endfunction()

# Defines <target>-hard and <target>-soft, which build each <library>... in the
# flavours of one float ABI, and <target> for both. The library crt0 is one object.
function(add_sysroot_target target)
  foreach(abi hard soft)
    set(outputs "")
    foreach(library IN LISTS ARGN)
      get_directory_property(shared shared-${library})
      get_directory_property(own ${abi}-${library})
      foreach(flavour IN LISTS ${abi}_flavours)
        file(MAKE_DIRECTORY "${sysroot}/${flavour}")
        if(library STREQUAL "crt0")
          set(output "${sysroot}/${flavour}/crt0.o")
          add_custom_command(OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E copy "${own}" "${output}"
            DEPENDS "${own}" VERBATIM)
        else()
          set(output "${sysroot}/${flavour}/${library}.a")
          add_archive("${output}" ${flavour} ${library} ${shared} ${own})
        endif()
        list(APPEND outputs "${output}")
      endforeach()
    endforeach()
    add_custom_target(${target}-${abi} DEPENDS ${outputs})
  endforeach()
  # Or else make would run the rules that the two share twice at once.
  add_dependencies(${target}-soft ${target}-hard)
  add_custom_target(${target} ALL)
  add_dependencies(${target} ${target}-hard ${target}-soft)
endfunction()

# The rules that compile a library in every flavour. A C file goes through the
# front end and the optimiser once, and through the back end once per flavour.

set(target_flags --target=sparc-unknown-elf -mcpu=leon3 -O2
    -ffunction-sections -fdata-sections)
set(plain_flags "")
set(perm_flags -mperm -mllvm -perm-verify ${PERM_RUNTIME_FLAGS})
set(control_flags ${perm_flags} -mperm-lowering=moves)
set(perm-untuned_flags ${perm_flags} -mno-leon3-tune)
set(control-untuned_flags ${control_flags} -mno-leon3-tune)

set(objects "${CMAKE_CURRENT_BINARY_DIR}/objects")
foreach(folder shared ${flavours})
  file(MAKE_DIRECTORY "${objects}/${folder}")
endforeach()

# add_member(<library> <name> <source> <flag>...)
function(add_member library name source)
  cmake_path(ABSOLUTE_PATH source)
  if(source MATCHES "\\.S$")
    set(shared "${objects}/shared/${name}.o")
    set(mode -Wa,--noexecstack)
  else()
    set(shared "${objects}/shared/${name}.bc")
    set(mode -emit-llvm)
  endif()
  add_custom_command(OUTPUT "${shared}"
    COMMAND "${clang}" ${target_flags} -nostdlibinc -isystem "${sysroot}/include"
            "-ffile-prefix-map=${CMAKE_CURRENT_BINARY_DIR}/=" ${ARGN} ${mode}
            -MD -MF "${shared}.d" -c "${source}" -o "${shared}"
    DEPENDS "${source}" ${clang_dependency}
    DEPFILE "${shared}.d"
    COMMENT "Compiling ${library}/${name}" VERBATIM)

  foreach(flavour IN LISTS flavours)
    set(object "${shared}")
    if(mode STREQUAL "-emit-llvm")
      set(object "${objects}/${flavour}/${name}.o")
      add_custom_command(OUTPUT "${object}"
        COMMAND "${clang}" ${target_flags} ${${flavour}_flags}
                -Xclang -disable-llvm-passes -c "${shared}" -o "${object}"
        DEPENDS "${shared}" ${clang_dependency}
        COMMENT "Generating ${flavour} code for ${library}/${name}" VERBATIM)
    endif()
    set_property(DIRECTORY APPEND PROPERTY ${flavour}-${library} "${object}")
  endforeach()
endfunction()

# Defines <target>, which builds crt0.o and the <library>... of every flavour.
function(add_sysroot_target target)
  foreach(flavour IN LISTS flavours)
    set(folder "${sysroot}/${flavour}")
    file(MAKE_DIRECTORY "${folder}")
    get_directory_property(crt0 ${flavour}-crt0)
    add_custom_command(OUTPUT "${folder}/crt0.o"
      COMMAND "${CMAKE_COMMAND}" -E copy "${crt0}" "${folder}/crt0.o"
      DEPENDS "${crt0}" VERBATIM)
    list(APPEND outputs "${folder}/crt0.o")

    foreach(library IN LISTS ARGN)
      get_directory_property(members ${flavour}-${library})
      set(archive "${folder}/${library}.a")
      set(listing "${objects}/${flavour}/${library}.rsp")
      list(JOIN members "\"\n\"" lines)
      file(GENERATE OUTPUT "${listing}" CONTENT "\"${lines}\"\n")
      add_custom_command(OUTPUT "${archive}"
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
        COMMAND "${PERM_LLVM_AR}" qcs "${archive}" "@${listing}"
        DEPENDS ${members} "${listing}"
        COMMENT "Archiving ${flavour}/${library}.a" VERBATIM)
      list(APPEND outputs "${archive}")
    endforeach()
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()

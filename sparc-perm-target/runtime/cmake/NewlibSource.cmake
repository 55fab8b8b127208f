# Unpacks newlib into the folder ${newlib}, applies newlib-patches/, and installs
# the headers.

set(PERM_NEWLIB_ARCHIVE "/usr/src/newlib/newlib-3.3.0.tar.xz"
    CACHE FILEPATH "The source archive of newlib 3.3.0")
if(NOT EXISTS "${PERM_NEWLIB_ARCHIVE}")
  message(FATAL_ERROR "${PERM_NEWLIB_ARCHIVE} is missing (Debian: newlib-source). "
                      "scripts/run installs it, or set PERM_NEWLIB_ARCHIVE.")
endif()

# Copies the <file>... from one folder to another, and leaves equal ones alone so
# that little is rebuilt.
function(update_files from to)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY "${to}/${folder}")
    file(COPY_FILE "${from}/${file}" "${to}/${file}" ONLY_IF_DIFFERENT)
  endforeach()
endfunction()

# The stamp comes last, so an interrupted run starts again.
function(unpack_newlib)
  file(GLOB patches CONFIGURE_DEPENDS newlib-patches/*.patch)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patches})
  set(key "${PERM_NEWLIB_ARCHIVE}")
  foreach(patch IN LISTS patches)
    file(SHA1 "${patch}" digest)
    string(SHA1 key "${key}${digest}")
  endforeach()
  if(EXISTS "${newlib}/unpacked-${key}")
    return()
  endif()

  set(stage "${newlib}/stage")
  file(GLOB stamps "${newlib}/unpacked-*")
  file(REMOVE_RECURSE ${stamps} "${stage}")
  file(ARCHIVE_EXTRACT INPUT "${PERM_NEWLIB_ARCHIVE}" DESTINATION "${stage}"
       PATTERNS "*/newlib/libc" "*/newlib/libm" "*/COPYING.NEWLIB")
  file(GLOB tree "${stage}/*/newlib")
  foreach(patch IN LISTS patches)
    execute_process(COMMAND patch -p1 --force --fuzz=0 -d "${tree}" -i "${patch}"
                    OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "${patch} does not apply:\n${log}")
    endif()
  endforeach()
  file(GLOB_RECURSE files RELATIVE "${tree}" "${tree}/*")
  list(FILTER files EXCLUDE REGEX "^lib./(sys|iconv|test|machine)/")
  list(APPEND files libc/machine/sparc/setjmp.S)
  update_files("${tree}" "${newlib}" ${files})
  update_files("${tree}/.." "${newlib}" COPYING.NEWLIB)
  file(REMOVE_RECURSE "${stage}")
  file(TOUCH "${newlib}/unpacked-${key}")
endfunction()

function(install_headers)
  set(own "${CMAKE_CURRENT_SOURCE_DIR}/include")
  file(GLOB_RECURSE ours CONFIGURE_DEPENDS RELATIVE "${own}" "${own}/*.h")
  foreach(header IN LISTS ours)
    configure_file("${own}/${header}" "${sysroot}/include/${header}" COPYONLY)
  endforeach()

  set(from_clang stdatomic.h tgmath.h)
  # These need a part that newlib leaves to an operating system.
  set(incomplete regdef.h sys/custom_file.h termios.h threads.h utmp.h)
  set(include "${newlib}/libc/include")
  file(GLOB_RECURSE theirs RELATIVE "${include}" "${include}/*.h")
  list(REMOVE_ITEM theirs ${ours} ${from_clang} ${incomplete})
  update_files("${include}" "${sysroot}/include" ${theirs})
  list(TRANSFORM incomplete PREPEND "${sysroot}/include/")
  file(REMOVE ${incomplete})
endfunction()

set(newlib "${CMAKE_CURRENT_BINARY_DIR}/newlib")
unpack_newlib()
install_headers()
update_files("${newlib}" "${sysroot}" COPYING.NEWLIB)

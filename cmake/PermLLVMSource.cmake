# Unpacks the parts of llvm-project that we rebuild and applies the patch series
# to them. The result is PERM_LLVM_SOURCE_DIR.

set(PERM_LLVM_SOURCE "" CACHE PATH
    "An llvm-project tree or release tarball (default: fetch Debian's)")

set(perm_llvm_root "${PROJECT_BINARY_DIR}/llvm-project")
set(PERM_LLVM_SOURCE_DIR "${perm_llvm_root}/patched")
# The list of the files that the series touches or once touched.
set(perm_llvm_touched "${perm_llvm_root}/touched.txt")
set(perm_llvm_parts
  clang/include/clang/Driver
  clang/lib/Basic
  clang/lib/CodeGen
  clang/lib/Driver
  clang/lib/Frontend
  clang/lib/FrontendTool
  clang/tools/driver
  cmake/Modules/LLVMVersion.cmake
  compiler-rt/include/profile
  compiler-rt/lib/builtins
  compiler-rt/lib/profile
  libcxx/include
  libcxx/src
  libcxx/vendor
  libcxxabi/include
  libcxxabi/src
  libunwind/include
  libunwind/src
  llvm/LICENSE.TXT
  llvm/lib/CodeGen/RegAllocBase.cpp
  llvm/lib/CodeGen/RegAllocBase.h
  llvm/lib/CodeGen/RegAllocFast.cpp
  llvm/lib/MC/MCExpr.cpp
  llvm/lib/Target/Sparc
  llvm/lib/TargetParser
  llvm/test/CodeGen/Inputs
  llvm/test/CodeGen/SPARC
  llvm/test/MC/Disassembler/Sparc
  llvm/test/MC/Sparc
  llvm/tools/llc
  llvm/tools/llvm-mc
  llvm/tools/llvm-objdump)
# These are large and never patched, so they are only moved to suites/.
set(perm_llvm_suites libcxx/test libcxxabi/test)

# Copies a file, but leaves an equal one and its time stamp alone.
function(perm_update_file from to)
  cmake_path(GET to PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  file(COPY_FILE "${from}" "${to}" ONLY_IF_DIFFERENT)
endfunction()

# Sets <out> to the upstream tarball of the installed LLVM's source package.
function(perm_fetch_llvm out)
  execute_process(COMMAND dpkg-query -W "-f=\${source:Version}" llvm-19-dev
                  OUTPUT_VARIABLE version RESULT_VARIABLE failed)
  if(NOT failed)
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/fetch-source"
                            "llvm-toolchain-19=${version}"
                    OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE
                    RESULT_VARIABLE failed)
  endif()
  if(failed)
    message(FATAL_ERROR "Cannot fetch the source of the installed llvm-19-dev. "
      "Upgrade that package, or set PERM_LLVM_SOURCE to an llvm-project "
      "${LLVM_PACKAGE_VERSION} tree or tarball.")
  endif()
  set(${out} "${folder}/llvm-toolchain-19_${LLVM_PACKAGE_VERSION}.orig.tar.xz"
      PARENT_SCOPE)
endfunction()

function(perm_check_llvm_version tree)
  # That file keeps any version that is set already.
  foreach(part IN ITEMS MAJOR MINOR PATCH)
    unset(LLVM_VERSION_${part})
  endforeach()
  include("${tree}/cmake/Modules/LLVMVersion.cmake")
  set(found "${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}.${LLVM_VERSION_PATCH}")
  if(NOT found VERSION_EQUAL LLVM_PACKAGE_VERSION)
    message(FATAL_ERROR "PERM_LLVM_SOURCE is LLVM ${found}, but the installed "
                        "libraries are ${LLVM_PACKAGE_VERSION}.")
  endif()
endfunction()

# Fills original/, patched/ and suites/. The stamp comes last, so an interrupted
# run starts again.
function(perm_unpack_llvm)
  list(APPEND perm_llvm_parts ${perm_llvm_suites})
  string(SHA1 key "${LLVM_PACKAGE_VERSION};${PERM_LLVM_SOURCE};${perm_llvm_parts}")
  set(stamp "${perm_llvm_root}/unpacked-${key}")
  if(EXISTS "${stamp}")
    return()
  endif()

  set(source "${PERM_LLVM_SOURCE}")
  if(NOT source)
    perm_fetch_llvm(source)
  endif()
  message(STATUS "Unpacking ${source}")
  set(original "${perm_llvm_root}/original")
  file(GLOB stamps "${perm_llvm_root}/unpacked-*")
  file(REMOVE_RECURSE ${stamps} "${original}" "${perm_llvm_root}/suites")
  file(MAKE_DIRECTORY "${original}")
  if(IS_DIRECTORY "${source}")
    execute_process(COMMAND cp -R --no-preserve=mode --parents
                            ${perm_llvm_parts} "${original}"
                    WORKING_DIRECTORY "${source}" RESULT_VARIABLE failed)
  else()
    list(TRANSFORM perm_llvm_parts PREPEND "*/" OUTPUT_VARIABLE patterns)
    execute_process(COMMAND env XZ_OPT=-T0 tar -xf "${source}" -C "${original}"
                            --strip-components=1 --no-same-owner --wildcards
                            --no-wildcards-match-slash ${patterns}
                    RESULT_VARIABLE failed)
  endif()
  if(failed)
    message(FATAL_ERROR "${source} is not an llvm-project tree or tarball.")
  endif()
  perm_check_llvm_version("${original}")
  file(MAKE_DIRECTORY "${perm_llvm_root}/suites")
  foreach(suite IN LISTS perm_llvm_suites)
    cmake_path(GET suite PARENT_PATH library)
    file(RENAME "${original}/${suite}" "${perm_llvm_root}/suites/${library}")
  endforeach()
  file(GLOB_RECURSE files RELATIVE "${original}" "${original}/*")
  # perm_apply_series writes these, and knows whether they have changed.
  if(EXISTS "${perm_llvm_touched}")
    file(STRINGS "${perm_llvm_touched}" touched)
    list(REMOVE_ITEM files ${touched})
  endif()
  foreach(file IN LISTS files)
    perm_update_file("${original}/${file}" "${PERM_LLVM_SOURCE_DIR}/${file}")
  endforeach()
  file(TOUCH "${stamp}")
endfunction()

# Patches fresh copies of each file that the series touches or once touched, and
# moves to patched/ only those that differ, so that little is rebuilt.
function(perm_apply_series)
  file(GLOB series CONFIGURE_DEPENDS
       "${PROJECT_SOURCE_DIR}/llvm-project-patches/*.patch")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${series})

  foreach(patch IN LISTS series)
    file(STRINGS "${patch}" headers REGEX "^\\+\\+\\+ b/")
    list(TRANSFORM headers REPLACE "^\\+\\+\\+ b/([^\t]*).*" "\\1")
    list(APPEND files ${headers})
  endforeach()
  if(EXISTS "${perm_llvm_touched}")
    file(STRINGS "${perm_llvm_touched}" earlier)
    list(APPEND files ${earlier})
  endif()
  list(REMOVE_DUPLICATES files)
  list(JOIN files "\n" lines)
  file(CONFIGURE OUTPUT "${perm_llvm_touched}" CONTENT "${lines}\n")

  set(stage "${perm_llvm_root}/stage")
  file(REMOVE_RECURSE "${stage}")
  foreach(file IN LISTS files)
    if(EXISTS "${perm_llvm_root}/original/${file}")
      perm_update_file("${perm_llvm_root}/original/${file}" "${stage}/${file}")
    endif()
  endforeach()
  foreach(patch IN LISTS series)
    execute_process(COMMAND patch -p1 --force --fuzz=0 -d "${stage}" -i "${patch}"
                    OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "${patch} does not apply:\n${log}")
    endif()
  endforeach()
  foreach(file IN LISTS files)
    if(EXISTS "${stage}/${file}")
      perm_update_file("${stage}/${file}" "${PERM_LLVM_SOURCE_DIR}/${file}")
    else()
      file(REMOVE "${PERM_LLVM_SOURCE_DIR}/${file}")
    endif()
  endforeach()
  file(REMOVE_RECURSE "${stage}")
endfunction()

perm_unpack_llvm()
perm_apply_series()

# The C++ libraries and their headers, from LLVM's source. They have a target of
# their own, since a C program needs none of them.

set(libcxx "${PERM_LLVM_SOURCE_DIR}/libcxx")
set(libcxxabi "${PERM_LLVM_SOURCE_DIR}/libcxxabi")
set(libunwind "${PERM_LLVM_SOURCE_DIR}/libunwind")
set(cxx_include "${sysroot}/include/c++/v1")

function(install_cxx_headers)
  foreach(folder "${libcxx}/include" "${libcxxabi}/include")
    file(GLOB_RECURSE headers RELATIVE "${folder}" "${folder}/*")
    list(FILTER headers EXCLUDE REGEX "\\.(txt|in)$")
    update_files("${folder}" "${cxx_include}" ${headers})
  endforeach()
  configure_file(cxx/include/__config_site "${cxx_include}/__config_site" COPYONLY)
  configure_file("${libcxx}/vendor/llvm/default_assertion_handler.in"
                 "${cxx_include}/__assertion_handler" COPYONLY)
endfunction()

# Adds to <library> the files of <folder> that match <wanted> but not <unwanted>.
function(add_llvm_folder library folder wanted unwanted)
  file(GLOB_RECURSE names RELATIVE "${folder}" "${folder}/*")
  list(FILTER names INCLUDE REGEX "^(${wanted})$")
  list(FILTER names EXCLUDE REGEX "^(${unwanted})\\.cpp$")
  foreach(name IN LISTS names)
    cmake_path(GET name STEM LAST_ONLY stem)
    add_member(${library} ${library}-${stem} "${folder}/${name}" ${ARGN})
  endforeach()
endfunction()

install_cxx_headers()
set(llvm_flags -w -DNDEBUG "-ffile-prefix-map=${PERM_LLVM_SOURCE_DIR}/=")
# The C++ headers wrap those of C, so they come first.
set(cxx_flags -std=c++23 -nostdinc++ "-I${cxx_include}" -D_GNU_SOURCE)
set(libcxx_flags ${llvm_flags} ${cxx_flags} "-I${libcxx}/src"
    -D_LIBCPP_BUILDING_LIBRARY -DLIBCXX_BUILDING_LIBCXXABI)

add_llvm_folder(libc++ "${libcxx}/src" "((filesystem|ryu)/)?[^/]*\\.cpp"
                "new|new_helpers|random|filesystem/int128_builtins"
                ${libcxx_flags} -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES)
add_member(libc++ RandomDevice cxx/RandomDevice.cpp ${own_flags} ${cxx_flags})

# leon3/ has __cxa_thread_atexit, because exit runs its destructors.
add_llvm_folder(libc++abi "${libcxxabi}/src" "[^/]*\\.cpp"
                "cxa_noexception|cxa_thread_atexit"
                ${libcxx_flags} -D_LIBCXXABI_BUILDING_LIBRARY)
# std::nothrow belongs with operator new, for a link with -nostdlib++.
add_member(libc++abi libc++abi-new_helpers "${libcxx}/src/new_helpers.cpp"
           ${libcxx_flags})

# It only reads the tables, so it needs no lock.
set(unwind_flags ${llvm_flags} "-I${libunwind}/include" -funwind-tables
    -D_LIBUNWIND_IS_BAREMETAL -D_LIBUNWIND_IS_NATIVE_ONLY -D_LIBUNWIND_HAS_NO_THREADS)
add_llvm_folder(libunwind "${libunwind}/src" "Unwind(Level1|Registers).*" ""
                ${unwind_flags} -fexceptions)
add_member(libunwind libunwind "${libunwind}/src/libunwind.cpp" ${unwind_flags}
           -nostdinc++ -fno-exceptions -fno-rtti
           -include "${CMAKE_CURRENT_SOURCE_DIR}/cxx/OptionalTables.h")
# For the cleanups of C code that is compiled with -fexceptions.
add_member(libunwind gcc_personality "${compiler_rt}/lib/builtins/gcc_personality_v0.c"
           ${llvm_flags})

add_member(libonethread OneThread cxx/OneThread.c ${own_flags} -D_REENTRANT)

set(cxx_libraries libc++ libc++abi libunwind libonethread)
# A program may bring its own __cxa_guard_acquire or the like, and still use the
# rest of the member that has ours.
set(weak_libraries ${cxx_libraries})
add_sysroot_target(perm-runtime-cxx ${cxx_libraries})

# The installed tree and its CPack archive. Each path in them is relative, and no
# name is one that a system's clang has.

include(CMakePackageConfigHelpers)

# The shuffle library, for find_package(SparcPerm).
set_target_properties(PermShuffle PROPERTIES
  EXPORT_NAME Shuffle POSITION_INDEPENDENT_CODE ON)
target_compile_features(PermShuffle INTERFACE cxx_std_17)
target_link_libraries(PermShuffle INTERFACE $<INSTALL_INTERFACE:LLVMSupport>)
install(TARGETS PermShuffle EXPORT SparcPerm INCLUDES DESTINATION include/sparc-perm)
install(DIRECTORY lib/Shuffle DESTINATION include/sparc-perm FILES_MATCHING PATTERN *.h)
install(EXPORT SparcPerm NAMESPACE SparcPerm:: FILE SparcPermTargets.cmake
        DESTINATION lib/cmake/SparcPerm)
configure_file(cmake/SparcPermConfig.cmake.in package/SparcPermConfig.cmake @ONLY)
write_basic_package_version_file(package/SparcPermConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION lib/cmake/SparcPerm)

install(FILES LICENSE DESTINATION share/doc/sparc-perm)
install(DIRECTORY docs examples DESTINATION share/doc/sparc-perm)

if(PERM_TOOLCHAIN)
  # The layout of the build folder, in which clang finds its headers and runtime.
  set(private libexec/sparc-perm)
  install(TARGETS perm-clang perm-llc perm-llvm-mc perm-llvm-objdump
          DESTINATION ${private}/bin)
  install(FILES "${PROJECT_BINARY_DIR}/bin/clang++" DESTINATION ${private}/bin)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/clang"
                    "${PROJECT_BINARY_DIR}/lib/sparc-perm"
          DESTINATION ${private}/lib)
  install(FILES "${PERM_LLVM_SOURCE_DIR}/llvm/LICENSE.TXT"
          DESTINATION share/doc/sparc-perm RENAME LICENSE.LLVM)

  set(links "${PROJECT_BINARY_DIR}/links")
  file(MAKE_DIRECTORY "${links}")
  foreach(tool IN ITEMS clang clang++ llc llvm-mc llvm-objdump)
    file(CREATE_LINK ../${private}/bin/${tool} "${links}/sparc-perm-${tool}" SYMBOLIC)
  endforeach()
  install(DIRECTORY "${links}/" DESTINATION bin)
  install(FILES cmake/leon3-toolchain.cmake DESTINATION share/sparc-perm)
  configure_file(cmake/leon3-toolchain.cmake share/sparc-perm/leon3-toolchain.cmake
                 COPYONLY)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
include(CPack)

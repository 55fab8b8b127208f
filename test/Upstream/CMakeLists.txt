# LLVM's own SPARC tests, and those that our patches add to LLVM and clang, run
# with our tools.
if(PERM_TOOLCHAIN)
  foreach(part IN ITEMS llvm clang)
    set(suite "${PROJECT_BINARY_DIR}/upstream-tests/${part}")
    configure_file(suite.cfg.py.in "${suite}/lit.site.cfg.py" @ONLY)
    add_test(NAME ${part}-sparc-tests
             COMMAND Python3::Interpreter "${PERM_LIT}" -sv "${suite}")
  endforeach()
endif()

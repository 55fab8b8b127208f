# The tests build these plug-ins as a user would; this tells the linters their flags.
if(PERM_TOOLCHAIN)
  file(GLOB sources Inputs/*.cpp "${PROJECT_SOURCE_DIR}/examples/plugins/*.cpp")
  add_library(plugin-examples OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(plugin-examples PRIVATE PermSparcHeaders perm-settings)
endif()

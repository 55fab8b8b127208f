perm_add_tool(perm-stats Annotate.cpp Inputs.cpp perm-stats.cpp
  LINK PermAnnotate PermModel)
target_link_options(perm-stats PRIVATE LINKER:--gc-sections LINKER:--as-needed)

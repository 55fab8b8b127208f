target_sources(PermCodeGen PRIVATE Liveness.cpp RegisterFile.cpp)

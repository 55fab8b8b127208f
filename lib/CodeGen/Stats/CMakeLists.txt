target_sources(PermCodeGen PRIVATE Statistics.cpp)

target_sources(PermCodeGen PRIVATE DebugValues.cpp FollowValuesPass.cpp)

target_sources(PermCodeGen PRIVATE
  Emit.cpp Gather.cpp Recover.cpp Report.cpp ShufflePass.cpp)

target_sources(PermCodeGen PRIVATE
  AssignPass.cpp Check.cpp Extract.cpp Rewrite.cpp Steps.cpp)

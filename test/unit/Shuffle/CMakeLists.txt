perm_add_unittest(ShuffleTests
  CycleTypes.cpp Oracles.cpp PaperProgram.cpp
  ProofTest.cpp SolverTest.cpp TextTest.cpp WidthTest.cpp
  LINK PermNotation PermProof)

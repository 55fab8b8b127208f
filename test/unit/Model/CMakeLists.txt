perm_add_unittest(model-test
  CacheTest.cpp
  CheckTest.cpp
  CoresTest.cpp
  DebugTest.cpp
  DeviceTest.cpp
  Guest.cpp
  InstructionTest.cpp
  RandomTest.cpp
  SystemTest.cpp
  TileTest.cpp
  TimingTest.cpp
  TrapTest.cpp
  LINK PermModel)

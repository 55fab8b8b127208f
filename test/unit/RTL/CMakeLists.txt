if(NOT PERM_HAVE_VERILATOR)
  return()
endif()

perm_add_unittest(RtlTests CosimulationTest.cpp UnitTest.cpp ../Model/Guest.cpp
  LINK PermRtl)
list(JOIN PERM_RTL_WINDOWS "," sizes)
target_compile_definitions(RtlTests PRIVATE PERM_RTL_WINDOWS=${sizes})

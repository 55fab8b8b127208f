if(NOT PERM_HAVE_VERILATOR)
  return()
endif()

perm_add_unittest(RtlTests CosimulationTest.cpp UnitTest.cpp ../Model/Guest.cpp
  LINK PermRtl)
list(JOIN PERM_RTL_WINDOWS "," sizes)
target_compile_definitions(RtlTests PRIVATE PERM_RTL_WINDOWS=${sizes})

# The range controller, with one buffer and with four.
find_package(verilator REQUIRED)
add_library(PermRtlRange OBJECT)
foreach(buffers 1 4)
  verilate(PermRtlRange PREFIX Range${buffers}
    SOURCES "${PROJECT_SOURCE_DIR}/fpga-model/rtl/range/range_controller.sv"
    VERILATOR_ARGS -GBUFFERS=${buffers} -Wno-fatal)
endforeach()
get_target_property(sources PermRtlRange SOURCES)
list(FILTER sources EXCLUDE REGEX "/verilated[a-z_]*\\.cpp$")
set_target_properties(PermRtlRange PROPERTIES SOURCES "${sources}" UNITY_BUILD ON
                      UNITY_BUILD_BATCH_SIZE 0 EXCLUDE_FROM_ALL ON)
target_compile_options(PermRtlRange PRIVATE -O0 -w)

perm_add_unittest(range-test RangeTest.cpp LINK PermRtlRange PermVerilator)
target_include_directories(range-test PRIVATE "${PROJECT_SOURCE_DIR}/fpga-model")
target_include_directories(range-test SYSTEM PRIVATE
  $<TARGET_PROPERTY:PermRtlRange,INCLUDE_DIRECTORIES>)

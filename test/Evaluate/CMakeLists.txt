function(add_evaluate_test name)
  add_test(NAME evaluate-${name}
           COMMAND Python3::Interpreter -B -m unittest test_${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(evaluate-${name} PROPERTIES ENVIRONMENT
    "PERM_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts")
endfunction()

add_evaluate_test(export)
add_evaluate_test(manifest)
add_evaluate_test(report)
add_evaluate_test(shared)
if(PERM_TOOLCHAIN)
  add_evaluate_test(cluster)
  add_evaluate_test(command)
  add_evaluate_test(inputs)
  add_evaluate_test(placement)
  add_evaluate_test(real_programs)
  add_evaluate_test(study)
endif()

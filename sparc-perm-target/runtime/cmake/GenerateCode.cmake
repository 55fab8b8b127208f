# cmake -DCOMPILE=<clang;flag...> -DINPUTS=<file.bc...> -DFOLDER=<folder> -P <this file>
# Compiles each file of IR to an object in FOLDER.
#
# Starting clang takes longer than compiling most files, and its driver starts a
# process for each. So this asks the driver for one file's command, and gives that
# all the files. Each object then lands beside its input, which is a link.

cmake_minimum_required(VERSION 3.25)

foreach(input IN LISTS INPUTS)
  cmake_path(GET input FILENAME name)
  file(CREATE_LINK "${input}" "${FOLDER}/${name}" SYMBOLIC)
  list(APPEND names "${name}")
endforeach()

list(GET INPUTS 0 first)
execute_process(COMMAND ${COMPILE} "-###" -c "${first}" -o unnamed ERROR_VARIABLE log)
if(log MATCHES "error: "
   OR NOT log MATCHES "([^\n]*) \"-o\" \"unnamed\" \"-x\" \"ir\"")
  message(FATAL_ERROR "${log}")
endif()
separate_arguments(command UNIX_COMMAND "${CMAKE_MATCH_1}")
execute_process(COMMAND ${command} -x ir ${names} WORKING_DIRECTORY "${FOLDER}"
                COMMAND_ERROR_IS_FATAL ANY)

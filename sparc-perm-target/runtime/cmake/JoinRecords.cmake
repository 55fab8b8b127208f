# cmake -DINPUTS=<file.jsonl...> -DOUTPUT=<file.jsonl> -P <this file>
# Joins the records that -mperm-stats has written for one library, for perm-stats.
# They are installed, so they must not name a folder of this build.

cmake_minimum_required(VERSION 3.25)

set(all "")
foreach(input IN LISTS INPUTS)
  file(READ "${input}" records)
  string(REGEX REPLACE "\"file\":\"[^\"]*/" "\"file\":\"" records "${records}")
  string(REGEX REPLACE "\"directory\":\"[^\"]*\"," "" records "${records}")
  string(APPEND all "${records}")
endforeach()
file(WRITE "${OUTPUT}" "${all}")

# Copies <files> to <include>/<names>, and writes <stamp> with their digest.

file(REMOVE_RECURSE "${include}")
foreach(name file IN ZIP_LISTS names files)
  configure_file("${file}" "${include}/${name}" COPYONLY)
  file(SHA1 "${file}" digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA1 digest "${digests}")
string(SUBSTRING ${digest} 0 12 digest)
foreach(output IN ITEMS "${stamp}" "${include}/Plugins/Stamp.h")
  configure_file("${CMAKE_CURRENT_LIST_DIR}/Stamp.h.in" "${output}" @ONLY)
endforeach()

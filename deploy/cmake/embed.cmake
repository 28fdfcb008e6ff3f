# tenwide_embed(TARGET FUNCTION FILES...) builds files into a target, and again whenever one changes.
# The target declares FUNCTION, which is a qualified name, as
#
#   const std::map<std::string_view, std::string_view>& function();
#
# and gets each file's contents under its name without the folder.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(tenwide_embed target function)
    set(files "")
    foreach(file IN LISTS ARGN)
      cmake_path(ABSOLUTE_PATH file)
      list(APPEND files ${file})
    endforeach()
    string(MAKE_C_IDENTIFIER ${function} stem)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
    add_custom_command(OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} -Dfunction=${function} "-Dfiles=${files}" -Dsource=${source}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding the files of ${function}" VERBATIM)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES
      SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
  endfunction()
  return()
endif()

set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
string(REGEX MATCH "^(.+)::([^:]+)$" parts ${function})
file(WRITE ${source} "#include <map>
#include <string_view>

namespace ${CMAKE_MATCH_1} {

const std::map<std::string_view, std::string_view>& ${CMAKE_MATCH_2}() {
  static const std::map<std::string_view, std::string_view> files{
${entries}  };
  return files;
}

}
")

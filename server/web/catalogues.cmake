# cmake -Dsite=FOLDER -Dlocale=FOLDER -Doutput=FOLDER -P catalogues.cmake
# Writes catalogues.js, with those entries of the .po files that the page uses.
cmake_minimum_required(VERSION 3.25)
include(${locale}/gettext.cmake)

file(GLOB sources ${site}/*.js)
extract_texts(${output}/page.pot ${sources})

set(script "export const CATALOGUES = {\n")
file(GLOB catalogues ${locale}/*.po)
foreach(catalogue IN LISTS catalogues)
  cmake_path(GET catalogue STEM tag)
  merge_catalogue(${output}/page.po ${catalogue} ${output}/page.pot)
  execute_process(COMMAND msgattrib --translated --no-fuzzy --no-wrap --force-po ${output}/page.po
    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)

  # A .po file's strings and plural rule are valid JavaScript, so only the keywords between them change.
  string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
  string(REPLACE "\"\n\"" "" text "${text}")
  string(REGEX MATCH "[ ;]plural=([^;]+);" rule "${text}")
  string(APPEND script "'${tag}': {pluralForm: function (n) { return Number(${CMAKE_MATCH_1}); }, texts: {\n")
  string(REGEX REPLACE "\nmsgid \"\"\nmsgstr [^\n]*\n" "" text "${text}")
  string(REGEX REPLACE "\nmsgctxt ([^\n]*)\"\nmsgid \"" "\nmsgid \\1\\\\x04" text "${text}")
  string(REGEX REPLACE "\nmsgid_plural [^\n]*" "" text "${text}")
  string(REGEX REPLACE "\nmsgstr(\\[0\\])? " ":[" text "${text}")
  string(REGEX REPLACE "\nmsgstr\\[[0-9]+\\] " "," text "${text}")
  string(REGEX REPLACE "\nmsgid ([^\n]*)" "\\1]," text "${text}")
  string(APPEND script "${text}}},\n")
endforeach()
file(WRITE ${output}/catalogues.js "${script}};\n")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS catalogue.txt)
file(STRINGS catalogue.txt modes REGEX "^[ \t]*[^# \t]")
list(TRANSFORM modes STRIP)
foreach(mode IN LISTS modes)
  string(APPEND declarations "rules::Ruleset ${mode}();\n")
  string(APPEND calls "rules::SharedRuleset(${mode}()), ")
endforeach()
configure_file(built_in.cpp.in built_in.cpp @ONLY)
list(TRANSFORM modes APPEND .cpp)

tenwide_library(tenwide_modes
  SOURCES catalogue.cpp definition.cpp ${modes} ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp
  PUBLIC tenwide_rules PRIVATE tenwide_locale)

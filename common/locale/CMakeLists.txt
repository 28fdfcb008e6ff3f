include(${PROJECT_SOURCE_DIR}/deploy/cmake/embed.cmake)
find_program(MSGFMT msgfmt REQUIRED)

tenwide_library(tenwide_locale SOURCES catalogue.cpp language.cpp translate.cpp)

file(GLOB catalogues CONFIGURE_DEPENDS *.po)
file(GLOB modes CONFIGURE_DEPENDS ../modes/*.cpp)
set(compiled "")
foreach(catalogue IN LISTS catalogues)
  cmake_path(GET catalogue STEM tag)
  if(TENWIDE_WASM)
    # A ruleset carries its texts in every language. The rest is downloaded only by those who read it.
    add_custom_command(OUTPUT ${tag}.po
      COMMAND ${CMAKE_COMMAND} -Dcatalogue=${catalogue} "-Dsources=${modes}" -Doutput=${tag}.po
              -P ${CMAKE_CURRENT_SOURCE_DIR}/excerpt.cmake
      DEPENDS ${catalogue} ${modes} excerpt.cmake gettext.cmake
      COMMENT "Taking the modes' texts from ${tag}.po" VERBATIM)
    set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/${tag}.po)
  endif()
  add_custom_command(OUTPUT ${tag}.mo
    COMMAND ${MSGFMT} --check --endianness=little --no-hash --output-file=${tag}.mo ${catalogue}
    DEPENDS ${catalogue} COMMENT "Compiling ${tag}.po" VERBATIM)
  list(APPEND compiled ${CMAKE_CURRENT_BINARY_DIR}/${tag}.mo)
endforeach()
tenwide_embed(tenwide_locale tenwide::locale::compiled_catalogues ${compiled})

add_custom_target(update_catalogues
  COMMAND ${CMAKE_COMMAND} -Daction=update -Droot=${PROJECT_SOURCE_DIR} -Doutput=${CMAKE_CURRENT_BINARY_DIR}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/catalogues.cmake
  COMMENT "Bringing the .po files in line with the sources" VERBATIM)

# Builds the page into tenwide_web.
include(${PROJECT_SOURCE_DIR}/deploy/cmake/embed.cmake)

set(locale ${PROJECT_SOURCE_DIR}/common/locale)
file(GLOB site CONFIGURE_DEPENDS site/*.html site/*.css site/*.js site/*.svg)
file(GLOB catalogues CONFIGURE_DEPENDS ${locale}/*.po)
set(generated catalogues.js bundle.js bundle.css)
list(TRANSFORM generated PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
set(folders -Dsite=${CMAKE_CURRENT_SOURCE_DIR}/site -Dlocale=${locale} -Doutput=${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${generated}
  COMMAND ${CMAKE_COMMAND} ${folders} -P ${CMAKE_CURRENT_SOURCE_DIR}/catalogues.cmake
  COMMAND ${CMAKE_COMMAND} ${folders} -Dentry=main.js -Dbundle=bundle.js -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  COMMAND ${CMAKE_COMMAND} ${folders} -P ${CMAKE_CURRENT_SOURCE_DIR}/styles.cmake
  DEPENDS ${site} ${catalogues} ${locale}/gettext.cmake catalogues.cmake bundle.cmake styles.cmake
  COMMENT "Bundling the page" VERBATIM)
set(served ${site} ${generated} ${CMAKE_CURRENT_SOURCE_DIR}/play_missing.html)
if(TENWIDE_BROWSER)
  include(game.cmake)
endif()

# Compressed here, so that the server spends no time on it.
if(TENWIDE_BROWSER)
  # Its gzip files are 5% smaller, which matters for the game.
  find_program(TENWIDE_ZOPFLI zopfli REQUIRED)
  set(compress ${TENWIDE_ZOPFLI} --i3 -c)
else()
  find_program(TENWIDE_GZIP gzip REQUIRED)
  set(compress ${TENWIDE_GZIP} -9 -n -c)
endif()
set(compressed "")
foreach(file IN LISTS served)
  cmake_path(GET file FILENAME name)
  list(APPEND compressed ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz)
  add_custom_command(OUTPUT ${name}.gz COMMAND ${compress} ${file} > ${name}.gz
    DEPENDS ${file} COMMENT "Compressing ${name}" VERBATIM)
endforeach()
if(TENWIDE_BROWSER)
  # A fifth smaller again, but browsers take it only over HTTPS or from their own machine.
  find_program(TENWIDE_BROTLI brotli REQUIRED)
  list(APPEND compressed ${CMAKE_CURRENT_BINARY_DIR}/play.wasm.br)
  add_custom_command(OUTPUT play.wasm.br COMMAND ${TENWIDE_BROTLI} --force --output=play.wasm.br ${TENWIDE_PLAY_WASM}
    DEPENDS ${TENWIDE_PLAY_WASM} COMMENT "Compressing play.wasm with Brotli" VERBATIM)
endif()
tenwide_embed(tenwide_web tenwide::web::site_files ${served} ${compressed})

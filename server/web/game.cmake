# Adds the browser game's files to the list `served`. They all have names that start with "play".
set(game_site ${PROJECT_SOURCE_DIR}/client/browser/site)
set(game_output ${CMAKE_CURRENT_BINARY_DIR}/game)
file(MAKE_DIRECTORY ${game_output})
file(GLOB game_modules CONFIGURE_DEPENDS ${game_site}/*.js)
file(GLOB game_files CONFIGURE_DEPENDS ${game_site}/play*)
list(FILTER game_files EXCLUDE REGEX "\\.js$")

set(game_bundles ${game_output}/play.js ${game_output}/play-boot.js)
set(run_script ${CMAKE_COMMAND} -Dsite=${game_site} -Dlocale=${locale} -Doutput=${game_output})
add_custom_command(OUTPUT ${game_bundles}
  COMMAND ${run_script} -P ${CMAKE_CURRENT_SOURCE_DIR}/catalogues.cmake
  COMMAND ${run_script} -Dentry=main.js -Dbundle=play.js -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  COMMAND ${run_script} -Dentry=boot.js -Dbundle=play-boot.js -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  DEPENDS ${game_modules} ${catalogues} ${locale}/gettext.cmake catalogues.cmake bundle.cmake
  COMMENT "Bundling the browser game" VERBATIM)

find_file(TENWIDE_QRCODE_JS qrcode.js PATHS /usr/local/share/nodejs /usr/share/nodejs PATH_SUFFIXES qrcode-generator
  REQUIRED DOC "qrcode.js, of Kazuhiko Arase's qrcode-generator")
configure_file(${TENWIDE_QRCODE_JS} ${game_output}/play-qr.js COPYONLY)

foreach(catalogue IN LISTS catalogues)
  cmake_path(GET catalogue STEM tag)
  set(compiled ${PROJECT_BINARY_DIR}/common/locale/${tag}.mo)
  add_custom_command(OUTPUT ${game_output}/play-${tag}.mo
    COMMAND ${CMAKE_COMMAND} -E copy ${compiled} ${game_output}/play-${tag}.mo
    DEPENDS tenwide_locale ${compiled} COMMENT "Copying ${tag}.mo" VERBATIM)
  list(APPEND served ${game_output}/play-${tag}.mo)
endforeach()

add_dependencies(tenwide_web tenwide_wasm)
list(APPEND served ${game_files} ${game_bundles} ${game_output}/play-qr.js ${TENWIDE_PLAY_WASM})

# Builds the page into tenwide_web.
include(${PROJECT_SOURCE_DIR}/deploy/cmake/embed.cmake)

file(GLOB site CONFIGURE_DEPENDS site/*.html site/*.css site/*.js site/*.svg)
set(bundles ${CMAKE_CURRENT_BINARY_DIR}/bundle.js ${CMAKE_CURRENT_BINARY_DIR}/bundle.css)
add_custom_command(OUTPUT ${bundles}
  COMMAND ${CMAKE_COMMAND} -Dsite=${CMAKE_CURRENT_SOURCE_DIR}/site -Doutput=${CMAKE_CURRENT_BINARY_DIR}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  DEPENDS ${site} bundle.cmake COMMENT "Bundling the page" VERBATIM)
tenwide_embed(tenwide_web tenwide::web::site_files ${site} ${bundles})

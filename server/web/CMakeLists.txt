find_package(prometheus-cpp CONFIG REQUIRED)
include(${PROJECT_SOURCE_DIR}/deploy/cmake/embed.cmake)

tenwide_library(tenwide_web SOURCES routes.cpp metrics.cpp http.cpp websocket.cpp
  PUBLIC tenwide_net PRIVATE tenwide_text Boost::headers prometheus-cpp::core fmt::fmt)

file(GLOB site CONFIGURE_DEPENDS site/*.html site/*.css site/*.js site/*.svg)
tenwide_embed(tenwide_web tenwide::web::site_files ${site})

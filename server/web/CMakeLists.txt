find_package(prometheus-cpp CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

tenwide_library(tenwide_web SOURCES routes.cpp site.cpp metrics.cpp http.cpp websocket.cpp health_check.cpp
  PUBLIC tenwide_gateway PRIVATE tenwide_text tenwide_wire_json Boost::headers prometheus-cpp::core ZLIB::ZLIB fmt::fmt)
include(page.cmake)

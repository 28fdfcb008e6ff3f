find_package(nlohmann_json REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)

tenwide_library(tenwide_web
  SOURCES api.cpp api_json.cpp forwarding.cpp health_check.cpp http.cpp metrics.cpp query.cpp request.cpp response.cpp
          routes.cpp site.cpp websocket.cpp
  PUBLIC tenwide_gateway
  PRIVATE tenwide_text tenwide_wire_json Boost::headers nlohmann_json::nlohmann_json prometheus-cpp::core fmt::fmt)
include(page.cmake)

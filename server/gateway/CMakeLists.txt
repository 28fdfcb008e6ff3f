tenwide_library(tenwide_gateway SOURCES protocol_detector.cpp outbox.cpp game_protocol.cpp hall_bridge.cpp name_policy.cpp
  PUBLIC tenwide_net tenwide_hall tenwide_wire Boost::headers
  PRIVATE fmt::fmt)

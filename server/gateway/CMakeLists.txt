tenwide_library(tenwide_gateway SOURCES protocol_detector.cpp outbox.cpp game_protocol.cpp hall_bridge.cpp name_policy.cpp
          node_links.cpp
  PUBLIC tenwide_net tenwide_hall tenwide_wire Boost::headers
  PRIVATE tenwide_cluster_proto fmt::fmt)

tenwide_test(server_gateway_test LABEL server SOURCES outbox_test.cpp protocol_detector_test.cpp
  LINK tenwide_gateway)

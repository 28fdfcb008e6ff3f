tenwide_test(server_gateway_test LABEL server SOURCES name_policy_test.cpp outbox_test.cpp protocol_detector_test.cpp
  LINK tenwide_gateway)

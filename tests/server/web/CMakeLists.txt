tenwide_test(server_web_test LABEL server SOURCES http_test.cpp websocket_test.cpp routes_test.cpp site_test.cpp
  health_check_test.cpp conformance_test.cpp names_test.cpp play_test.cpp forwarding_test.cpp proxy_test.cpp
  private_test.cpp
  LINK tenwide_web tenwide_replay tenwide_raw_client RUNS tenwide-server)

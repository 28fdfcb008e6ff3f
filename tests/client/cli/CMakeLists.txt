find_package(OpenSSL REQUIRED)

tenwide_test(tenwide_cli_tests LABEL client
  SOURCES loopback.cpp terminal.cpp usage_test.cpp play_test.cpp reading_test.cpp trust_test.cpp bad_server_test.cpp
          codes_test.cpp
  LINK tenwide_bot tenwide_replay tenwide_wire_json tenwide_client_native tenwide_test_support OpenSSL::Crypto Threads::Threads
  RUNS tenwide-cli tenwide-server)

add_subdirectory(bot)

find_package(OpenSSL REQUIRED)
find_package(SQLiteCpp REQUIRED)

tenwide_test(tenwide_cli_tests LABEL client
  SOURCES loopback.cpp terminal.cpp usage_test.cpp play_test.cpp reading_test.cpp trust_test.cpp bad_server_test.cpp
          codes_test.cpp crash_test.cpp private_test.cpp
  LINK tenwide_bot tenwide_replay tenwide_wire_json tenwide_client_native tenwide_test_support OpenSSL::Crypto Threads::Threads
       SQLiteCpp
  RUNS tenwide-cli tenwide-server)

# For .ci/test-fumen.
tenwide_program(tenwide_replay_pieces SOURCES fumen/pieces.cpp LINK tenwide_replay tenwide_files fmt::fmt)
set_target_properties(tenwide_replay_pieces PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(tenwide_replay_pieces PRIVATE -O0)

add_subdirectory(bot)

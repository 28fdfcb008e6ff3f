find_package(nlohmann_json REQUIRED)

tenwide_program(tenwide_sample_engine SOURCES sample_engine.cpp LINK nlohmann_json::nlohmann_json)
set_target_properties(tenwide_sample_engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(tenwide_sample_engine PRIVATE -O0)

tenwide_test(tenwide_cli_bot_tests LABEL client
  SOURCES engine_test.cpp command_test.cpp
  LINK tenwide_script tenwide_cli_bot tenwide_raw_client
  RUNS tenwide-cli tenwide-server tenwide_sample_engine)
target_compile_definitions(tenwide_cli_bot_tests PRIVATE TENWIDE_SAMPLE_ENGINE="$<TARGET_FILE:tenwide_sample_engine>")

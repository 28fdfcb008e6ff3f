find_package(nlohmann_json REQUIRED)

tenwide_library(tenwide_cli_bot
  SOURCES engine_process.cpp tbp.cpp engine.cpp bot_driver.cpp
  PUBLIC tenwide_bot tenwide_client_native
  PRIVATE tenwide_text nlohmann_json::nlohmann_json fmt::fmt)

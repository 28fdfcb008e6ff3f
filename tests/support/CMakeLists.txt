tenwide_library(tenwide_test_support SOURCES temp_folder.cpp process.cpp server_process.cpp)
target_compile_definitions(tenwide_test_support PRIVATE
  TENWIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TENWIDE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

tenwide_library(tenwide_hall_rig SOURCES hall_rig.cpp
  PUBLIC tenwide_hall tenwide_store tenwide_test_support PRIVATE tenwide_bot)

find_package(OpenSSL 3 REQUIRED)
tenwide_library(tenwide_raw_client SOURCES raw_socket.cpp raw_client.cpp
  PUBLIC tenwide_test_support tenwide_wire PRIVATE tenwide_text OpenSSL::SSL)

pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)
tenwide_library(tenwide_private_postgres SOURCES private_postgres.cpp
  PUBLIC tenwide_test_support PRIVATE PkgConfig::libpq)
target_compile_definitions(tenwide_private_postgres PRIVATE TENWIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

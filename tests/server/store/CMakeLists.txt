find_package(SQLiteCpp REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(nlohmann_json REQUIRED)

tenwide_test(store_test LABEL server
  SOURCES admin_test.cpp bot_detection_test.cpp checkpoints_test.cpp codes_test.cpp
          commands_test.cpp faults_test.cpp
          golden_test.cpp migration_test.cpp opening_test.cpp ranking_test.cpp ratings_test.cpp retention_test.cpp
          profile_test.cpp review_test.cpp rig.cpp script.cpp seasons_test.cpp server_test.cpp
          access_test.cpp live_commands_test.cpp moderation_test.cpp orders_test.cpp removed_games_test.cpp
          reports_test.cpp data_commands_test.cpp personal_data_test.cpp
  LINK tenwide_store tenwide_bot tenwide_raw_client tenwide_wire_json SQLiteCpp SQLite::SQLite3 fmt::fmt
       nlohmann_json::nlohmann_json OpenSSL::Crypto
  RUNS tenwide-server tenwide-cli)

tenwide_test(store_session_test LABEL server
  SOURCES session_test.cpp ../../client/session/fake_network.cpp
  LINK tenwide_client_native tenwide_hall_rig tenwide_bot)

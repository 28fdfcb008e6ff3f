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
  LINK tenwide_store tenwide_bot tenwide_private_postgres tenwide_raw_client tenwide_wire_json SQLiteCpp SQLite::SQLite3 fmt::fmt
       nlohmann_json::nlohmann_json OpenSSL::Crypto
  RUNS tenwide-server tenwide-cli)

# The store's contract, again on the other engine. One process runs them all, so that they share one PostgreSQL.
set(contract Admitting Checkpoints Codes Flagged Keeping Moderating Names Operator PersonalData Profiles Ranking Ratings
             RemovedGames Reporting Seasons)
list(JOIN contract ".*:" filter)
add_test(NAME StoreContract.OnPostgreSQL COMMAND store_test --gtest_brief=1 "--gtest_filter=${filter}.*")
set_tests_properties(StoreContract.OnPostgreSQL PROPERTIES
  ENVIRONMENT TENWIDE_TEST_ENGINE=postgresql LABELS server TIMEOUT 900 COST 100)

tenwide_test(store_session_test LABEL server
  SOURCES session_test.cpp ../../client/session/fake_network.cpp
  LINK tenwide_client_native tenwide_hall_rig tenwide_bot)

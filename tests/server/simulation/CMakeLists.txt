find_package(SQLiteCpp REQUIRED)

tenwide_test(tenwide_simulation LABEL server LONG
  SOURCES faulty_database.cpp auditor.cpp simulated_server.cpp random_player.cpp player_checks.cpp
          simulation_test.cpp
  LINK tenwide_hall tenwide_store tenwide_bot tenwide_test_support SQLiteCpp fmt::fmt)

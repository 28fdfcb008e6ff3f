find_package(SQLiteCpp REQUIRED)

tenwide_test(store_test LABEL server
  SOURCES admin_test.cpp checkpoints_test.cpp faults_test.cpp golden_test.cpp opening_test.cpp ranking_test.cpp
          ratings_test.cpp retention_test.cpp rig.cpp server_test.cpp
  LINK tenwide_store tenwide_raw_client SQLiteCpp fmt::fmt RUNS tenwide-server)

find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(OpenSSL REQUIRED)

tenwide_library(tenwide_store
  SOURCES admin.cpp audit.cpp backup.cpp database.cpp folder_lock.cpp glicko.cpp journal.cpp players.cpp
          ratings.cpp results.cpp retention.cpp schema.cpp scores.cpp store.cpp worker.cpp
  PUBLIC tenwide_replay tenwide_text Threads::Threads
  PRIVATE SQLiteCpp SQLite::SQLite3 OpenSSL::Crypto fmt::fmt)

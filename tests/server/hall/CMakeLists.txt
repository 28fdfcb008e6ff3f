tenwide_test(tenwide_hall_tests LABEL server
  SOURCES client.cpp handshake_test.cpp solo_test.cpp timing_test.cpp watching_test.cpp resuming_test.cpp
          rooms_test.cpp matches_test.cpp
  LINK tenwide_hall_rig tenwide_replay tenwide_bot)

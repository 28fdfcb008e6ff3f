tenwide_test(tenwide_hall_tests LABEL server
  SOURCES client.cpp handshake_test.cpp solo_test.cpp timing_test.cpp watching_test.cpp resuming_test.cpp
          rooms_test.cpp matches_test.cpp modes_test.cpp request_ids_test.cpp quick_match_test.cpp server_bots_test.cpp silence_test.cpp
          sorted_list_test.cpp codes_test.cpp room_rules_test.cpp team_sets_test.cpp rated_sets_test.cpp
          profiles_test.cpp moderation_test.cpp drain_test.cpp seasons_test.cpp erasing_test.cpp news_test.cpp
  LINK tenwide_hall_rig tenwide_replay tenwide_bot)

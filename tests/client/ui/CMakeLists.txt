tenwide_test(tenwide_ui_tests LABEL client
  SOURCES cards_test.cpp connecting_test.cpp late_key_filter_test.cpp match_test.cpp paint_test.cpp
          player.cpp room_test.cpp services_test.cpp settings_test.cpp solo_test.cpp translation_test.cpp
          link_test.cpp profile_test.cpp seasons_test.cpp touch_test.cpp visitor_test.cpp
          elements_test.cpp scrolling_test.cpp widgets_test.cpp
          invitation_test.cpp
          codes_test.cpp practice_test.cpp together_test.cpp look_test.cpp music_test.cpp
  LINK tenwide_desktop_services tenwide_bot tenwide_files tenwide_raw_client RUNS tenwide-server)

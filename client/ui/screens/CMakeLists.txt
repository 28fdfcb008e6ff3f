tenwide_library(tenwide_ui_screens
  SOURCES about_screens.cpp app.cpp arrival_screen.cpp bindings_page.cpp chat_box.cpp connect_screen.cpp
          context.cpp draw_context.cpp explain.cpp hint.cpp late_keys.cpp leaderboard_screen.cpp link.cpp link_dialogs.cpp
          live_list.cpp lobby_screens.cpp
          menu_keys.cpp mode_screens.cpp overlays.cpp page.cpp preferences.cpp replay_screens.cpp
          results.cpp room_page.cpp room_screen.cpp settings_screen.cpp solo_screen.cpp stage.cpp
          steering.cpp title_screen.cpp watch_screens.cpp
  PUBLIC tenwide_ui_paint tenwide_server tenwide_text
  PRIVATE tenwide_bot tenwide_files tenwide_replay)

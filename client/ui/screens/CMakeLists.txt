tenwide_library(tenwide_ui_screens
  SOURCES about_screens.cpp app.cpp bindings_page.cpp chat_box.cpp connect_screen.cpp connecting_screen.cpp
          connection_dialogs.cpp context.cpp current_server.cpp draw_context.cpp explain.cpp game_input.cpp hint.cpp
          ask_name_screen.cpp browser_dialogs.cpp
          app_elements.cpp first_screens.cpp launch_options.cpp link.cpp load_replay.cpp shown_link.cpp
          key_labels.cpp late_key_filter.cpp leaderboard_screen.cpp
          profile_screen.cpp profile_summary.cpp past_game_row.cpp
          live_list.cpp lobby_screens.cpp menu_keys.cpp mode_choice.cpp mode_screens.cpp
          overlays.cpp page.cpp preferences.cpp results.cpp room_page.cpp room_screen.cpp
          scene_view.cpp season_choice.cpp settings_screen.cpp solo_screen.cpp title_screen.cpp
          personal_best.cpp solo_result.cpp solo_verdict.cpp
          last_result.cpp replay_loader.cpp watch_buttons.cpp watch_list_screen.cpp watch_screen.cpp watch_views.cpp watcher.cpp
          handling_page.cpp own_game_view.cpp touch_guide.cpp touch_input.cpp touch_page.cpp
          guest_names_screen.cpp host_screen.cpp hosting.cpp last_server.cpp
          invite.cpp name_screen.cpp new_code_screens.cpp use_code_screen.cpp
          match_events.cpp match_layout.cpp match_menu.cpp match_notes.cpp match_score.cpp scene.cpp scene_view_match.cpp
          target_keys.cpp
          drill_screen.cpp free_play_screen.cpp lesson_screen.cpp local_play.cpp practice_screen.cpp
          replay_files_screen.cpp replay_picker_screen.cpp replay_player.cpp replay_screen.cpp replay_view.cpp
          queue_page.cpp member_list.cpp room_absence.cpp room_dialogs.cpp room_editors.cpp rules_form.cpp
          rule_words.cpp ambience.cpp
          colours_screen.cpp demo_game.cpp sample_field.cpp title_lists.cpp
          results_page.cpp result_banner.cpp result_view.cpp standings.cpp
          act_dialogs.cpp acts.cpp announcements.cpp case_screen.cpp moderation_screen.cpp
          review_screen.cpp review_view.cpp
  PUBLIC tenwide_coach tenwide_ui_paint tenwide_client_session tenwide_bot tenwide_replay tenwide_text)
tenwide_optimise_when_sanitized(tenwide_ui_screens)

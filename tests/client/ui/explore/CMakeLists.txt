tenwide_test(tenwide_explore_tests LABEL client LONG
  SOURCES ../../session/fake_network.cpp checks.cpp coverage.cpp crowd.cpp explore_test.cpp incidents.cpp inventory.cpp
          match_view_test.cpp solo_result_test.cpp
          random_walk.cpp results_test.cpp review_test.cpp route_map.cpp tour.cpp user.cpp watching_test.cpp way_out.cpp world.cpp ../player.cpp
          rooms_test.cpp set_ups.cpp situations.cpp moderated_world.cpp moderation_test.cpp
  LINK tenwide_desktop_services tenwide_hall_rig tenwide_bot tenwide_files)
# Unlike other tests, this one spends its time in its own code, finding routes.
target_compile_options(tenwide_explore_tests PRIVATE -O1)
tenwide_optimise_when_sanitized(tenwide_explore_tests)

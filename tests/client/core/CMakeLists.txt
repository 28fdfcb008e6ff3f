tenwide_test(tenwide_client_tests LABEL client
  SOURCES fake_network.cpp prediction_test.cpp resuming_test.cpp session_test.cpp rooms_test.cpp strictness_test.cpp
          handling_test.cpp bindings_test.cpp settings_test.cpp identities_test.cpp language_test.cpp
          secrets_test.cpp outage_test.cpp own_names_test.cpp
  LINK tenwide_client tenwide_hall_rig tenwide_bot tenwide_replay)

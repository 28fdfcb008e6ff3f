tenwide_test(tenwide_client_tests LABEL client
  SOURCES fake_network.cpp prediction_test.cpp resuming_test.cpp session_test.cpp rooms_test.cpp modes_test.cpp strictness_test.cpp
          ../play/handling_test.cpp ../play/bindings_test.cpp ../native/settings_test.cpp ../native/identities_test.cpp
          ../native/web_places_test.cpp
          ../native/secrets_test.cpp outage_test.cpp gathering_test.cpp own_names_test.cpp requests_test.cpp codes_test.cpp profiles_test.cpp
          ../play/touch_gestures_test.cpp ../play/practice_test.cpp keys_test.cpp admission_test.cpp community_test.cpp
          seasons_test.cpp
  LINK tenwide_client_native tenwide_hall_rig tenwide_bot tenwide_replay)

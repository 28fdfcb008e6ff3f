tenwide_library(tenwide_client_session
  SOURCES activity_messages.cpp activity_state.cpp activity_switcher.cpp admission.cpp answer_matcher.cpp checks.cpp
          code_requests.cpp community.cpp server_url.cpp
          input_sender.cpp own_game.cpp own_names.cpp pending_requests.cpp queries.cpp server_connection.cpp server_modes.cpp
          session.cpp session_impl.cpp session_rooms.cpp setting_list.cpp trust.cpp
  PUBLIC tenwide_client_play tenwide_wire tenwide_text
  PRIVATE fmt::fmt)
tenwide_optimise_when_sanitized(tenwide_client_session)

find_package(CLI11 REQUIRED)

add_subdirectory(bot)

tenwide_program(tenwide-cli
  SOURCES main.cpp command.cpp blocking_session.cpp line_reader.cpp
          simulate.cpp modes.cpp top.cpp games.cpp watch.cpp play.cpp bot.cpp bot_run.cpp replay.cpp identity.cpp joining.cpp
          codes.cpp history.cpp trust.cpp replay_file.cpp replay_fumen.cpp replay_review.cpp replay_stats.cpp
  LINK tenwide_coach tenwide_script tenwide_cli_bot tenwide_client_native tenwide_replay tenwide_wire_json CLI11::CLI11 fmt::fmt)
install(TARGETS tenwide-cli COMPONENT server)

find_package(CLI11 REQUIRED)

tenwide_program(tenwide-cli
  SOURCES main.cpp command.cpp connection.cpp line_reader.cpp
          simulate.cpp top.cpp games.cpp watch.cpp play.cpp replay.cpp identity.cpp trust.cpp
  LINK tenwide_client tenwide_replay CLI11::CLI11 fmt::fmt)
install(TARGETS tenwide-cli COMPONENT server)

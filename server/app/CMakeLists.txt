find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GNUInstallDirs)

tenwide_library(tenwide_server SOURCES config.cpp metrics.cpp bot_thread.cpp server.cpp share_link.cpp embedded.cpp
                                       lan_server.cpp certificates.cpp reload.cpp server_port.cpp cluster_member.cpp
  PRIVATE tenwide_web tenwide_gateway tenwide_net tenwide_hall tenwide_store tenwide_bot tenwide_files tenwide_text fmt::fmt
          Threads::Threads)

tenwide_program(tenwide-server
  SOURCES main.cpp commands/command_line.cpp commands/arguments.cpp commands/output.cpp commands/access.cpp
          commands/files.cpp commands/games.cpp commands/live.cpp commands/moderators.cpp commands/sanctions.cpp
          commands/nodes.cpp commands/people.cpp commands/seasons.cpp
  LINK tenwide_server tenwide_web tenwide_gateway tenwide_net tenwide_store tenwide_text tenwide_wire CLI11::CLI11 fmt::fmt
       nlohmann_json::nlohmann_json)
install(TARGETS tenwide-server COMPONENT server)

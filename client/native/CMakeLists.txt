find_package(OpenSSL REQUIRED)

tenwide_library(tenwide_client_native
  SOURCES certificate.cpp identities.cpp identity_file.cpp identity_import.cpp known_servers.cpp last_mode_file.cpp link_event_queue.cpp
          network.cpp own_names.cpp settings.cpp socket_link.cpp web_places.cpp websocket_client.cpp
  PUBLIC tenwide_client_session tenwide_files tenwide_locale
  PRIVATE Boost::headers OpenSSL::SSL Threads::Threads fmt::fmt)

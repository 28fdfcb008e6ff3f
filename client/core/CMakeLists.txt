find_package(OpenSSL REQUIRED)

# Apart, so that Asio is not compiled again with every change to the logic.
tenwide_library(tenwide_client_network
  SOURCES identity_book.cpp known_servers.cpp identity_import.cpp identities.cpp mailbox.cpp trust.cpp
          certificate.cpp socket_link.cpp network.cpp
  PRIVATE tenwide_wire tenwide_text tenwide_files Boost::headers OpenSSL::SSL Threads::Threads fmt::fmt)

tenwide_library(tenwide_client
  SOURCES checks.cpp game_clock.cpp predictor.cpp link.cpp session.cpp session_parts.cpp session_answers.cpp
          own_names.cpp controlled.cpp keys.cpp bindings.cpp handling.cpp language.cpp settings.cpp
  PUBLIC tenwide_client_network tenwide_wire tenwide_text tenwide_files
  PRIVATE fmt::fmt)

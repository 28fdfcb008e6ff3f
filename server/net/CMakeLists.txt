find_package(OpenSSL 3 REQUIRED)
find_package(spdlog REQUIRED)

tenwide_library(tenwide_net
  SOURCES loop.cpp log.cpp remote_host.cpp admission.cpp sockets.cpp certificate.cpp tls.cpp handshake_thread.cpp connection.cpp
          listener.cpp output_pool.cpp own_address.cpp private_links.cpp proxy_header.cpp
  PUBLIC tenwide_base tenwide_ip Boost::headers
  PRIVATE tenwide_files tenwide_text OpenSSL::SSL spdlog::spdlog fmt::fmt Threads::Threads)
# Some builds of spdlog bring a copy of fmt, which cannot share a unit with the system's.
set_source_files_properties(log.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

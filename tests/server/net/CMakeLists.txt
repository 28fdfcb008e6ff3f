tenwide_test(server_net_test LABEL server
  SOURCES admission_test.cpp refusal_test.cpp backpressure_test.cpp many_connections_test.cpp tls_test.cpp
          log_test.cpp loop_test.cpp output_pool_test.cpp proxy_header_test.cpp handshake_thread_test.cpp
  LINK tenwide_net tenwide_text tenwide_raw_client RUNS tenwide-server)

tenwide_test(server_app_test LABEL server SOURCES config_test.cpp program_test.cpp embedded_test.cpp
  exceptions_test.cpp lan_server_test.cpp share_link_test.cpp monitoring_test.cpp reload_test.cpp certificates_test.cpp
  LINK tenwide_server tenwide_net tenwide_files tenwide_raw_client RUNS tenwide-server)

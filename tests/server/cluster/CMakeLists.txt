tenwide_test(cluster_test LABEL cluster
  SOURCES cluster_rig.cpp crowd.cpp commands_test.cpp faults_test.cpp migrate_test.cpp one_service_test.cpp
  LINK tenwide_private_postgres tenwide_raw_client tenwide_client_native tenwide_cluster_proto tenwide_bot fmt::fmt
  RUNS tenwide-server)

tenwide_test(server_ip_test LABEL server SOURCES ip_range_test.cpp LINK tenwide_ip)

tenwide_library(tenwide_ip SOURCES ip_range.cpp)

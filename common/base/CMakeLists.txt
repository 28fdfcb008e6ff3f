tenwide_library(tenwide_base SOURCES timer_queue.cpp)

tenwide_library(tenwide_script SOURCES script.cpp PUBLIC tenwide_rules PRIVATE tenwide_modes)

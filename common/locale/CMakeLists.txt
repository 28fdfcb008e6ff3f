tenwide_library(tenwide_locale SOURCES language.cpp PRIVATE tenwide_text)

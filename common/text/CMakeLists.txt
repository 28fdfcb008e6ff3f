tenwide_library(tenwide_text SOURCES unicode.cpp name.cpp code.cpp format.cpp PRIVATE PkgConfig::utf8proc fmt::fmt)
tenwide_optimise_when_sanitized(tenwide_text)

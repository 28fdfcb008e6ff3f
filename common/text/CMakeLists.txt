find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

tenwide_library(tenwide_text SOURCES unicode.cpp name.cpp code.cpp format.cpp PRIVATE PkgConfig::utf8proc fmt::fmt)

find_package(tomlplusplus REQUIRED)

tenwide_library(tenwide_files SOURCES file_lock.cpp files.cpp toml_edit.cpp toml_reader.cpp
  PRIVATE tenwide_text tomlplusplus::tomlplusplus fmt::fmt)

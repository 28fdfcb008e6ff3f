tenwide_library(tenwide_files SOURCES atomic_file.cpp file_lock.cpp files.cpp toml_edit.cpp toml_reader.cpp
  PUBLIC tenwide_base PRIVATE tenwide_text tomlplusplus::tomlplusplus fmt::fmt)

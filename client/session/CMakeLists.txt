tenwide_library(tenwide_client_session
  SOURCES checks.cpp link.cpp own_names.cpp session.cpp session_answers.cpp session_parts.cpp trust.cpp
  PUBLIC tenwide_client_play tenwide_wire tenwide_text
  PRIVATE tenwide_files fmt::fmt)

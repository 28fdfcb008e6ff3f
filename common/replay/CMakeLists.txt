tenwide_library(tenwide_replay SOURCES events.cpp file.cpp judge.cpp playback.cpp
  PUBLIC tenwide_wire PRIVATE tenwide_text Boost::headers fmt::fmt)

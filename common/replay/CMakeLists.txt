tenwide_library(tenwide_replay SOURCES bot_detection.cpp events.cpp file.cpp pieces.cpp playback.cpp
          fumen.cpp performance.cpp timeline.cpp
  PUBLIC tenwide_wire PRIVATE tenwide_text Boost::headers fmt::fmt)

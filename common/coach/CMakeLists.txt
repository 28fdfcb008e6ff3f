tenwide_library(tenwide_coach SOURCES reason.cpp review.cpp PUBLIC tenwide_bot tenwide_replay)

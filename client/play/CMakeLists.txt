tenwide_library(tenwide_client_play
  SOURCES bindings.cpp controllable.cpp game_clock.cpp handling.cpp keys.cpp predictor.cpp touch_gestures.cpp
          finesse_drill.cpp lesson.cpp practice.cpp
  PUBLIC tenwide_rules)

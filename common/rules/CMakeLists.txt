tenwide_library(tenwide_rules
  SOURCES piece.cpp field.cpp rotation.cpp random.cpp dealer.cpp scoring.cpp ruleset.cpp game.cpp match.cpp
          handicap.cpp garbage_router.cpp tally.cpp finesse.cpp key_counter.cpp board_text.cpp)
tenwide_optimise_when_sanitized(tenwide_rules)

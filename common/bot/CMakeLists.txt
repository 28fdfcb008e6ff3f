tenwide_library(tenwide_bot
  SOURCES shapes.cpp finder.cpp keys.cpp novice.cpp expert.cpp attack.cpp position.cpp evaluators.cpp
          search.cpp bot.cpp
  PUBLIC tenwide_rules)
# Unoptimised, a search is too slow to play or to test with.
# The calling convention for wide vectors is of no account, as every function that takes one is inlined.
target_compile_options(tenwide_bot PRIVATE -O2 -Wno-psabi)
# With the sanitizers' checks, -O2 takes minutes to compile.
tenwide_optimise_when_sanitized(tenwide_bot)

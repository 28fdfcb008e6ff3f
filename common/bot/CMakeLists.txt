tenwide_library(tenwide_bot SOURCES shapes.cpp finder.cpp keys.cpp novice.cpp bot.cpp PUBLIC tenwide_rules)
# Unoptimised, a search is too slow to play or to test with.
target_compile_options(tenwide_bot PRIVATE -O2)

tenwide_test(tenwide_bot_tests LABEL common
  SOURCES reach_test.cpp evaluation_test.cpp levels_test.cpp review_test.cpp
  LINK tenwide_script tenwide_coach tenwide_bot_oracle)

# Trying every key from every state needs the optimiser.
tenwide_library(tenwide_bot_oracle SOURCES oracle.cpp PUBLIC tenwide_bot)
target_compile_options(tenwide_bot_oracle PRIVATE -O1)
tenwide_optimise_when_sanitized(tenwide_bot_oracle)

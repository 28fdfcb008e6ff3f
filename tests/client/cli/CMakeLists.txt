add_subdirectory(bot)

#pragma once

#include <filesystem>
#include <string>

namespace tenwide::cli {

/// The command for an engine that plays properly, and writes the types of the messages that it gets to `log`.
inline std::string sample_engine(const std::filesystem::path& log) {
  return "'" TENWIDE_SAMPLE_ENGINE "' '" + log.string() + "'";
}

/// The command for an engine that starts properly, and runs some shell code whenever it is asked for a move.
inline std::string engine_that(const std::string& on_suggest) {
  return R"(echo '{"type":"info"}'; )"
         R"(while read -r line; do case "$line" in *rules*) echo '{"type":"ready"}';; *suggest*) )" +
         on_suggest + ";; esac; done";
}

}  // namespace tenwide::cli

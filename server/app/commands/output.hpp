#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "server/app/commands/command_line.hpp"

/// How commands print.
namespace tenwide::app {

using Json = nlohmann::ordered_json;

/// Throws std::system_error if the output cannot be written.
void flush_output();

/// Such as "1 game" or "2 games".
std::string counted(std::int64_t count, std::string_view noun);
std::string path_text(const std::filesystem::path& path);

/// Null for 0.
Json time_or_null(std::int64_t unix_ms);

/// On one line.
void print_json(const Json& value);

/// Prints objects that have the same keys: with --json as an array, and otherwise as a table under those
/// keys, or `if_empty` as a message.
void print_list(const Call& call, const std::vector<Json>& rows, std::string_view if_empty);

}  // namespace tenwide::app

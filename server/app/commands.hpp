#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

/// The operator's commands on the database in the folder `data`. All but `restore` work beside a running
/// server. Each prints its result on standard output, or its error on standard error, and returns the exit
/// status.
namespace tenwide::app {

int backup_command(const std::filesystem::path& data, const std::filesystem::path& file);
int restore_command(const std::filesystem::path& data, const std::filesystem::path& file);
/// Checks the backup `file`, if one is given, instead.
int verify_command(const std::filesystem::path& data, const std::optional<std::filesystem::path>& file);

struct ReviewOptions {
  bool json = false;
  bool flag = false;
};

int review_command(const std::filesystem::path& data, const ReviewOptions& options);
int approve_command(const std::filesystem::path& data, std::string_view game_id);
int remove_game_command(const std::filesystem::path& data, std::string_view game_id);
int ban_command(const std::filesystem::path& data, std::string_view name);
int unban_command(const std::filesystem::path& data, std::string_view name);
int release_command(const std::filesystem::path& data, std::string_view name);

}  // namespace tenwide::app

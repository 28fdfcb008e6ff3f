#pragma once

#include <filesystem>
#include <string>

/// The mode last played has a file of its own, since release 1.0 refuses settings with a key that it does not
/// know. Losing it costs the player nothing, so no failure is reported.
namespace tenwide::client {

/// Empty if there is none. It need not be the key of any mode.
std::string load_last_mode(const std::filesystem::path& folder);
void save_last_mode(const std::filesystem::path& folder, const std::string& key);

}  // namespace tenwide::client

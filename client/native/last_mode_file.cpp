#include "client/native/last_mode_file.hpp"

#include "common/files/toml_reader.hpp"

namespace tenwide::client {
namespace {

constexpr std::string_view kLastModeFile = "last-mode.toml";

}  // namespace

std::string load_last_mode(const std::filesystem::path& folder) {
  try {
    files::TomlReader file(folder / kLastModeFile);
    return file.string("mode").value_or("");
  } catch (const files::FileError&) {
    return {};
  }
}

void save_last_mode(const std::filesystem::path& folder, const std::string& key) {
  try {
    files::replace_atomically(
        folder / kLastModeFile,
        "# The mode that Tenwide's Play button starts.\nmode = " + files::toml_string(key) + "\n");
  } catch (const files::FileError&) {
    return;
  }
}

}  // namespace tenwide::client

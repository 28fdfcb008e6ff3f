#include "client/desktop/size_file.hpp"

#include <fmt/format.h>

#include "common/files/toml_reader.hpp"

namespace tenwide::ui {
namespace {

std::filesystem::path size_file() {
  return files::config_folder() / "window.toml";
}

}  // namespace

std::optional<Vec> load_window_size() {
  try {
    files::TomlReader file(size_file());
    const auto width = file.integer("width", 1, INT16_MAX);
    const auto height = file.integer("height", 1, INT16_MAX);
    if (!width || !height) return std::nullopt;
    return Vec{static_cast<float>(*width), static_cast<float>(*height)};
  } catch (const files::FileError&) {
    return std::nullopt;
  }
}

void save_window_size(Vec size) {
  try {
    files::replace_atomically(
        size_file(),
        fmt::format("# The last size of Tenwide's window, in pixels.\nwidth = {:.0f}\nheight = {:.0f}\n",
                    size.x, size.y));
  } catch (const files::FileError&) {
    return;
  }
}

}  // namespace tenwide::ui

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tenwide::test {

/// A new, empty folder that is removed with all it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Writes a file inside, with any folders that it needs, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

std::string contents_of(const std::filesystem::path& file);

/// A file under tests/data.
std::filesystem::path data_file(const std::filesystem::path& name);

}  // namespace tenwide::test

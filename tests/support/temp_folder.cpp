#include "tests/support/temp_folder.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace tenwide::test {

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "tenwide-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view contents) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

std::string contents_of(const std::filesystem::path& file) {
  const std::ifstream in(file, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream contents;
  contents << in.rdbuf();
  return contents.str();
}

std::filesystem::path data_file(const std::filesystem::path& name) {
  return std::filesystem::path(TENWIDE_SOURCE_DIR) / "tests/data" / name;
}

}  // namespace tenwide::test

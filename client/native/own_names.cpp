#include "client/native/own_names.hpp"

#include <algorithm>
#include <sstream>
#include <string>

#include "common/files/file_lock.hpp"
#include "common/files/files.hpp"

namespace tenwide::client {

std::vector<text::Name> OwnNames::read() const {
  constexpr std::size_t kLargestFile = std::size_t{64} << 10;
  std::vector<text::Name> names;
  try {
    std::istringstream lines(files::read_text(file_, kLargestFile));
    for (std::string line; names.size() < kMost && std::getline(lines, line);) {
      const auto name = text::parse_name(line);
      if (name && std::ranges::count(names, name->key, &text::Name::key) == 0) names.push_back(*name);
    }
  } catch (const files::FileError&) {
    return {};
  }
  return names;
}

void OwnNames::add(const text::Name& name) const {
  const files::FileLock lock(file_);
  std::vector<text::Name> names = read();
  if (std::ranges::count(names, name.key, &text::Name::key) > 0) return;
  if (names.size() == kMost) names.pop_back();
  std::string lines = name.shown + "\n";
  for (const text::Name& earlier : names) lines += earlier.shown + "\n";
  try {
    files::replace_atomically(file_, lines);
  } catch (const files::FileError&) {
    return;  // The games cannot be kept in that folder either, and the player is told of that.
  }
}

std::vector<text::Name> OwnNames::others_of(const text::Name& name) const {
  const text::Name unchosen = *text::parse_name(kUnchosenName);
  std::vector<text::Name> names = read();
  if (name.key != unchosen.key && std::ranges::count(names, name.key, &text::Name::key) == 0) names.clear();
  if (std::ranges::count(names, unchosen.key, &text::Name::key) == 0) names.push_back(unchosen);
  std::erase_if(names, [&](const text::Name& other) { return other.key == name.key; });
  return names;
}

}  // namespace tenwide::client

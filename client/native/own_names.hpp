#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "common/text/name.hpp"

/// A player's games on this computer stay theirs when their name changes.
namespace tenwide::client {

inline constexpr std::string_view kUnchosenName = "Player";

/// The names that the player has chosen, one on each line of a file. Nothing here throws: a file that cannot
/// be read or written costs only the link between old games and a new name.
class OwnNames {
 public:
  static constexpr std::size_t kMost = 32;

  explicit OwnNames(std::filesystem::path file) : file_(std::move(file)) {}

  void add(const text::Name& name) const;
  /// The other names whose games are `name`'s own. A guest, whose name was never chosen here, gets only those
  /// that were played with no name.
  [[nodiscard]] std::vector<text::Name> others_of(const text::Name& name) const;

 private:
  [[nodiscard]] std::vector<text::Name> read() const;

  std::filesystem::path file_;
};

}  // namespace tenwide::client

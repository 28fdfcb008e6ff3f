#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/text/name.hpp"
#include "server/store/error.hpp"
#include "server/store/location.hpp"

/// The operator's commands for all that is kept about a player. They throw StoreError, as those of admin.hpp
/// do. A new table that says anything of a player needs a place in both.
namespace tenwide::store {

struct Exported {
  std::string name;  ///< As it was spelt when claimed.
  std::int64_t games = 0;
};

/// Replaces `file`, in one step, with JSON that only its owner can read. It holds one game in memory at a
/// time.
Exported export_player(const Location& location, const text::Name& name, const std::filesystem::path& file);

struct Erased {
  std::string name;
  std::int64_t games = 0;  ///< Deleted, since no other player had a seat in them.
  std::int64_t seats = 0;  ///< Left without a name.
  bool banned = false;
  std::vector<std::string>
      earlier_holders;  ///< The retired names of those who had the name before, who stay.
};

/// What it deletes may linger in the file's free space until `rewrite_after_erasing`.
Erased erase_player(const Location& location, const text::Name& name);

/// Whether there has been an erasure since the last rewriting.
bool awaits_rewriting(const Location& location);
/// Writes SQLite's file afresh and empties its log. A running server cannot write meanwhile.
void rewrite_after_erasing(const std::filesystem::path& folder);

}  // namespace tenwide::store

#include "server/store/flags.hpp"

#include "server/store/retention.hpp"

namespace tenwide::store {
namespace {

/// For each name, so that a script fills no disk and costs nobody else a review.
constexpr int kHeldForReview = 100;

}  // namespace

bool store_flags(Database& database, RowId game, std::span<const pb::Flag> flags) {
  static const std::string let_go_of_oldest = sql_to_make_evictable(
      "SELECT game FROM flags WHERE player = (SELECT player FROM seats WHERE game = ? AND seat = ?)"
      " AND NOT approved ORDER BY game DESC LIMIT 1 OFFSET ?");
  bool any = false;
  for (std::size_t seat = 0; seat < flags.size(); ++seat) {
    if (flags[seat] == pb::FLAG_NONE) continue;
    any = true;
    database.run(
        "INSERT INTO flags SELECT game, seat, player, ?, FALSE FROM seats WHERE game = ? AND seat = ?",
        static_cast<int>(flags[seat]), game, seat);
    database.run(let_go_of_oldest.c_str(), game, seat, kHeldForReview);
  }
  return any;
}

bool is_flagged(Database& database, RowId game) {
  return database.number("SELECT 1 FROM flags WHERE game = ? AND NOT approved", game).has_value();
}

Rows held_for_review(Database& database, RowId game) {
  return database.query(
      "SELECT 1 FROM flags own WHERE game = ? AND NOT approved AND game IN (SELECT game FROM flags"
      " WHERE player = own.player AND NOT approved ORDER BY game DESC LIMIT ?)",
      game, kHeldForReview);
}

}  // namespace tenwide::store

#include "server/store/tallies.hpp"

#include <array>
#include <limits>

namespace tenwide::store {
namespace {

/// The schema's trigger counts games by their sort_key shifted right by each of these.
constexpr std::array kTallyShifts{0, 9, 18};

}  // namespace

/// Adds at most 512 tallies of each fineness, however many games there are.
std::int64_t games_up_to(Database& database, const GameRanking& ranking, std::int64_t sort_key) {
  std::int64_t games = 0;
  for (std::size_t level = 0; level < kTallyShifts.size(); ++level) {
    const int shift = kTallyShifts[level];
    const std::int64_t end = (sort_key + 1) >> shift;
    std::int64_t first = std::numeric_limits<std::int64_t>::min();
    if (level + 1 < kTallyShifts.size()) {
      const int finer = kTallyShifts[level + 1] - shift;
      first = end >> finer << finer;
    }
    games +=
        database
            .number(
                "SELECT sum(games) FROM tallies WHERE mode = ? AND revision = ? AND bot = ? AND shift = ?"
                " AND bucket >= ? AND bucket < ?",
                ranking.mode, ranking.revision, ranking.bot, shift, first, end)
            .value_or(0);
  }
  return games;
}

std::optional<PlaceInTies> place_at(Database& database, const GameRanking& ranking, std::int64_t offset) {
  std::int64_t first = std::numeric_limits<std::int64_t>::min();
  for (std::size_t level = kTallyShifts.size(); level-- > 0;) {
    Rows tallies = database.query(
        "SELECT bucket, games FROM tallies WHERE mode = ? AND revision = ? AND bot = ? AND shift = ?"
        " AND bucket >= ? ORDER BY bucket",
        ranking.mode, ranking.revision, ranking.bot, kTallyShifts[level], first);
    for (;; offset -= tallies.integer(1)) {
      if (!tallies.next()) return std::nullopt;
      if (offset < tallies.integer(1)) break;
    }
    first = tallies.integer(0) << (level == 0 ? 0 : kTallyShifts[level] - kTallyShifts[level - 1]);
  }
  return PlaceInTies{first, offset};
}

}  // namespace tenwide::store

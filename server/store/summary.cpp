#include "server/store/summary.hpp"

namespace tenwide::store {

pb::Standing standing_in(const Rows& row, int first) {
  const auto count = [&](int column) { return static_cast<std::uint32_t>(row.integer(first + column)); };
  pb::Standing standing;
  standing.set_name(row.bytes(first));
  standing.set_bot(count(1) != 0);
  standing.set_place(count(2));
  standing.set_ending(static_cast<pb::Ending>(count(3)));
  standing.set_lines(count(4));
  standing.set_score(static_cast<std::uint64_t>(row.integer(first + 5)));
  standing.set_attack(count(6));
  standing.set_pieces(count(7));
  standing.set_time_ms(count(8));
  return standing;
}

std::optional<GameSummary> summary_of(Database& database, const std::string& game_id) {
  Rows seats = database.query(
      "SELECT mode, revision, practice, finished_at_ms, EXISTS (SELECT 1 FROM replays WHERE game = games.id),"
      " name, bot, place, ending, lines, score, attack, pieces, time_ms"
      " FROM games JOIN seats ON seats.game = games.id WHERE game_id = ? ORDER BY seat",
      game_id);
  const auto count = [&](int column) { return static_cast<std::uint32_t>(seats.integer(column)); };
  std::optional<GameSummary> game;
  while (seats.next()) {
    if (!game) {
      game = GameSummary{.mode = {seats.bytes(0), count(1)},
                         .practice = count(2) != 0,
                         .finished_at_ms = seats.integer(3),
                         .has_replay = count(4) != 0};
      game->result.set_game_id(game_id);
    }
    *game->result.add_standings() = standing_in(seats, 5);
  }
  return game;
}

}  // namespace tenwide::store

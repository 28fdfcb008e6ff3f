#include "common/replay/bot_detection.hpp"

#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "common/replay/playback.hpp"

namespace tenwide::replay {
namespace {

constexpr std::uint32_t kFewestCheckedPieces = 100;
constexpr std::int64_t kMostPiecesASecond = 10;
constexpr int kSeveralKeys = 3;
constexpr Millis kInstant = 1;
constexpr std::int64_t kMostInstantPercent = 90;
constexpr int kFewestTimedDrops = 100;
constexpr double kLeastVariation = 0.15;

/// The keys pressed for one piece, from the lock before it to its own.
struct PieceKeys {
  int count = 0;
  Millis first_at = 0;
  Millis last_at = 0;
  std::optional<rules::Action> last;

  void add(rules::Action action, Millis time) {
    using enum rules::Action;
    // One held key repeats, and can reach the wall or the floor in no time.
    const bool repeat = action == last && (action == Left || action == Right || action == Soft);
    if (!last) first_at = time;
    if (!repeat) ++count;
    last_at = time;
    last = action;
  }
};

struct KeyStatistics {
  int played_pieces = 0;
  std::int64_t several_key_pieces = 0;
  std::int64_t instant_pieces = 0;
  int drops = 0;
  /// Between the drops of consecutive pieces. Gravity sets the pace of the others, and it is steady.
  std::vector<double> drop_intervals;
  std::optional<Millis> previous_drop;

  void add(const PieceKeys& keys) {
    if (keys.count > 0) ++played_pieces;
    if (keys.count >= kSeveralKeys) {
      ++several_key_pieces;
      if (keys.last_at - keys.first_at <= kInstant) ++instant_pieces;
    }
    if (keys.last != rules::Action::Drop) return previous_drop.reset();
    ++drops;
    if (previous_drop) drop_intervals.push_back(static_cast<double>(keys.last_at - *previous_drop));
    previous_drop = keys.last_at;
  }

  [[nodiscard]] bool instant() const {
    return instant_pieces * 100 > several_key_pieces * kMostInstantPercent;
  }

  [[nodiscard]] bool steady() const {
    if (drops < kFewestTimedDrops || drop_intervals.size() < kFewestTimedDrops / 2) return false;
    const auto count = static_cast<double>(drop_intervals.size());
    const double mean = std::accumulate(drop_intervals.begin(), drop_intervals.end(), 0.0) / count;
    double squares = 0;
    for (const double interval : drop_intervals) squares += (interval - mean) * (interval - mean);
    const double least_deviation = kLeastVariation * mean;
    return mean == 0 || squares / count < least_deviation * least_deviation;
  }
};

std::optional<KeyStatistics> key_statistics(const pb::Replay& replay, int index) {
  const pb::ReplaySeat& seat = replay.seats(index);
  auto opening = opening_game(replay, index);
  if (!opening) return std::nullopt;
  rules::Game game = std::move(opening).value();
  KeyStatistics statistics;
  PieceKeys keys;
  int locks = 0;
  const auto count_locked_pieces = [&] {
    for (; locks < game.board().locks; ++locks) statistics.add(std::exchange(keys, {}));
  };
  const auto count_key = [&](const rules::Event& event) {
    count_locked_pieces();
    if (const auto* action = std::get_if<rules::Action>(&event.what)) keys.add(*action, event.time);
  };
  if (EventReader().play_to(game, seat.events(), seat.standing().time_ms(), count_key)) return std::nullopt;
  count_locked_pieces();
  if (std::cmp_not_equal(locks, seat.standing().pieces())) return std::nullopt;
  return statistics;
}

bool is_checked(const pb::Replay& replay, const pb::Standing& standing) {
  const auto ruleset = ruleset_of(replay);
  if (!ruleset || standing.bot()) return false;
  const bool ranked_by_time = (*ruleset)->ranking == rules::Ranking::ShortestTime;
  return standing.pieces() >= kFewestCheckedPieces ||
         (ranked_by_time && standing.ending() == pb::ENDING_GOAL);
}

pb::Flag flag_of_seat(const pb::Replay& replay, int seat) {
  const pb::Standing& standing = replay.seats(seat).standing();
  if (!is_checked(replay, standing)) return pb::FLAG_NONE;
  if (std::int64_t{standing.pieces()} * 1000 > kMostPiecesASecond * standing.time_ms()) return pb::FLAG_SPEED;
  const auto statistics = key_statistics(replay, seat);
  if (!statistics) return pb::FLAG_NONE;
  if (statistics->instant()) return pb::FLAG_INSTANT_KEYS;
  return statistics->steady() ? pb::FLAG_STEADY_PACE : pb::FLAG_NONE;
}

}  // namespace

std::vector<pb::Flag> detect_bots(const pb::Replay& replay) {
  std::vector<pb::Flag> flags;
  flags.reserve(replay.seats_size());
  for (int seat = 0; seat < replay.seats_size(); ++seat) flags.push_back(flag_of_seat(replay, seat));
  return flags;
}

int pieces_played(const pb::Replay& replay, int seat) {
  const auto statistics = key_statistics(replay, seat);
  return statistics ? statistics->played_pieces : static_cast<int>(replay.seats(seat).standing().pieces());
}

std::string_view reason_for(pb::Flag flag) {
  switch (flag) {
    case pb::FLAG_SPEED: return "over 10 pieces a second";
    case pb::FLAG_INSTANT_KEYS: return "all keys within 1 ms on over 90% of the pieces";
    case pb::FLAG_STEADY_PACE: return "the time between drops varies by under 15%";
    default: return "";
  }
}

}  // namespace tenwide::replay

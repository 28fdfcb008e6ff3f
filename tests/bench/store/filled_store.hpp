#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <random>
#include <stdexcept>

#include "common/replay/playback.hpp"
#include "server/store/store.hpp"
#include "server/store/transfer.hpp"
#include "tests/support/modes.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::bench {

inline constexpr int kRepeats = 51;

/// For --mode.
inline std::vector<std::string> mode_choices() {
  std::vector<std::string> keys{"all"};
  for (const rules::SharedRuleset& mode : modes::built_in().current()) keys.push_back(mode->id.key);
  return keys;
}

/// A real store in a temporary folder, with made-up results.
class FilledStore {
 public:
  /// With a URL it is one node's, in that database. Each node makes up games of its own.
  explicit FilledStore(std::int64_t players, const std::string& url = "", const store::Options& options = {})
      : store_(std::in_place, store::Location(folder_.path(), url), options), random_(options.node + 1) {
    for (std::int64_t player = 0; player < players; ++player)
      names_.push_back(*text::parse_name(fmt::format("player{}", player)));
  }

  void claim_names() {
    std::vector<store::Request> claims;
    claims.reserve(names_.size());
    for (const text::Name& one : names_) claims.emplace_back(store::Claim{.name = one, .secret = "secret"});
    serve(claims);
  }

  /// Who has only the worst game of each mode, so that every tie with it must be counted to find their place.
  text::Name add_last_player(const std::vector<rules::SharedRuleset>& modes) {
    text::Name newcomer = *text::parse_name("newcomer");
    serve({store::Claim{.name = newcomer, .secret = "secret"}});
    for (const rules::SharedRuleset& mode : modes) {
      store::Record worst = worst_result(mode);
      worst.replay.mutable_seats(0)->mutable_standing()->set_name(newcomer.shown);
      serve({std::move(worst)});
    }
    return newcomer;
  }

  [[nodiscard]] const text::Name& name(std::size_t player) const { return names_[player % names_.size()]; }
  std::string new_id() { return fmt::format("{:016x}{:08x}", random_(), random_() >> 32); }

  std::vector<store::StoreResponse> serve(const std::vector<store::Request>& requests) {
    std::vector<store::StoreResponse> answers = store_->serve_all(requests);
    if (store_->failing()) throw std::runtime_error("the database cannot be written");
    return answers;
  }

  void move_to_postgres(const std::string& url) {
    store_.reset();
    store::transfer(folder_.path(), url, "");
    store_.emplace(store::Location(folder_.path(), url));
  }

  /// One player has a tenth of the games, and classic's scores are mostly ties.
  store::Record any_result(const rules::SharedRuleset& mode) {
    store::Record record{.ranked = mode != test::mode("versus"), .rated = mode == test::mode("versus")};
    replay::set_ruleset(record.replay, *mode);
    record.replay.set_game_id(new_id());
    record.replay.set_finished_at_ms(++clock_);
    const std::size_t player = has_star && random_() % 10 == 0 ? 0 : random_() % names_.size();
    const bool bot = record.ranked && random_() % 20 == 0;
    for (std::uint32_t place = 1; place <= (record.rated ? 2U : 1U); ++place) {
      pb::ReplaySeat& seat = *record.replay.add_seats();
      seat.set_events(std::string(100, 'e'));
      pb::Standing& standing = *seat.mutable_standing();
      standing.set_name(name(player + (place - 1) * (1 + random_() % (names_.size() - 1))).shown);
      standing.set_bot(bot);
      standing.set_place(place);
      standing.set_ending(pb::ENDING_GOAL);
      standing.set_score(mode == test::mode("classic") ? 2000 / (1 + random_() % 4000)
                                                       : random_() % 1'000'000);
      standing.set_time_ms(20'000 + random_() % 580'000);
    }
    return record;
  }

  store::Record worst_result(const rules::SharedRuleset& mode) {
    store::Record record = any_result(mode);
    pb::Standing& standing = *record.replay.mutable_seats(0)->mutable_standing();
    standing.set_bot(false);
    standing.set_score(0);
    standing.set_time_ms(600'000);
    return record;
  }

  std::vector<store::Request> results(std::int64_t count, const std::vector<rules::SharedRuleset>& modes) {
    std::vector<store::Request> records;
    records.reserve(count);
    for (std::int64_t at = 0; at < count; ++at)
      records.emplace_back(any_result(modes[clock_ % modes.size()]));
    return records;
  }

  void add(std::int64_t games, const std::vector<rules::SharedRuleset>& modes) {
    for (; games > 0; games -= kFillBatch) serve(results(std::min(games, kFillBatch), modes));
  }

  bool has_star = true;  ///< If not, all players have as many games.

 private:
  static constexpr std::int64_t kFillBatch = 5000;

  test::TempFolder folder_;
  std::optional<store::Store> store_;
  std::vector<text::Name> names_;
  std::mt19937_64 random_;
  std::int64_t clock_ = 0;
};

template <typename Make>
double median_ms(FilledStore& filled, const Make& make_request) {
  std::vector<double> times;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const std::vector<store::Request> requests{make_request()};
    const auto start = std::chrono::steady_clock::now();
    filled.serve(requests);
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

inline double slowest_top_ms(FilledStore& filled, const std::vector<rules::SharedRuleset>& modes) {
  double slowest = 0;
  for (const rules::SharedRuleset& mode : modes) {
    for (const store::TopQuery& query :
         {store::TopQuery{mode, pb::VIEW_GAMES}, store::TopQuery{mode, pb::VIEW_PLAYERS},
          store::TopQuery{mode, pb::VIEW_BOTS}, store::TopQuery{mode, pb::VIEW_GAMES, filled.name(0).key}}) {
      slowest = std::max(slowest, median_ms(filled, [&] { return store::FindTop{.query = query}; }));
    }
  }
  return slowest;
}

inline double slowest_rank_ms(FilledStore& filled, const std::vector<rules::SharedRuleset>& modes) {
  double slowest = 0;
  for (const rules::SharedRuleset& mode : modes) {
    slowest = std::max(slowest, median_ms(filled, [&] { return filled.worst_result(mode); }));
  }
  return slowest;
}

}  // namespace tenwide::bench

#include "tests/server/simulation/auditor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "common/replay/playback.hpp"
#include "common/text/format.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"

namespace tenwide::test {
namespace {

constexpr Millis kMostLostInACrash = 5000;
/// For the trail, and for the time that a checkpoint waits in the store's queue.
constexpr Millis kCheckpointSlack = wire::kLongestTrail + 500;

/// Each half, as bytes and in hexadecimal.
std::vector<std::string> spellings_of(const std::string& seed) {
  const std::string low = seed.substr(0, 8);
  const std::string high = seed.substr(8);
  return {low, high, text::to_hex(low), text::to_hex(high)};
}

bool shows(std::string_view frames, const std::vector<std::string>& spellings) {
  return std::ranges::any_of(spellings, [&](const std::string& spelling) {
    return frames.find(spelling) != std::string_view::npos;
  });
}

}  // namespace

void require(bool kept, std::string_view promise, std::string_view about) {
  if (!kept) throw std::logic_error(fmt::format("broken: {} {}", promise, about));
}

void Auditor::game_began(const std::string& game_id) {
  games_[game_id];
  live_.insert(game_id);
}

void Auditor::seed_drawn(const std::string& seed) {
  constexpr std::size_t kSeedsWatched = 16;
  std::erase(secret_seeds_, spellings_of(seed));
  secret_seeds_.push_back(spellings_of(seed));
  if (secret_seeds_.size() > kSeedsWatched) secret_seeds_.erase(secret_seeds_.begin());
}

void Auditor::observe(const pb::Games& live) {
  for (const pb::Games::Entry& entry : live.entries()) {
    require(live_.contains(entry.game_id()), "only games under way are listed", entry.game_id());
    Game& game = games_.at(entry.game_id());
    game.paused = entry.paused();
    if (entry.room().empty()) game.solo_player = entry.name();
  }
  require(std::ranges::is_sorted(live.entries(), std::greater(), &pb::Games::Entry::lines),
          "the games with most lines are listed first");
}

void Auditor::time_passed(Millis time) {
  for (const std::string& game_id : live_) {
    Game& game = games_.at(game_id);
    if (!game.paused) game.unpaused += time;
    game.sound_for = database_.fault() == FaultyDatabase::Fault::None ? game.sound_for + time : 0;
  }
}

void Auditor::store_asked(const store::Request& request) {
  const auto* const record = std::get_if<store::Record>(&request);
  const auto* const forget = std::get_if<store::Forget>(&request);
  if (record == nullptr && forget == nullptr) return;
  const std::string& game_id = record != nullptr ? record->replay.game_id() : forget->game_id;
  games_.at(game_id).result_owed = record != nullptr;
  if (record != nullptr)
    std::erase(secret_seeds_, games_.at(game_id).seed = spellings_of(record->replay.seed()));
  if (live_.erase(game_id) > 0) may_return_.insert(game_id);
}

void Auditor::store_served(std::span<const store::Request> requests,
                           std::span<const store::StoreResponse> answers) {
  for (const store::Request& request : requests) {
    const auto* const forget = std::get_if<store::Forget>(&request);
    if (forget != nullptr && database_.fault() == FaultyDatabase::Fault::None)
      may_return_.erase(forget->game_id);
    const auto* const checkpoint = std::get_if<store::Checkpoint>(&request);
    const auto stored = [&](const store::StoreResponse& answer) {
      const auto* const done = std::get_if<store::Checkpointed>(&answer);
      return done != nullptr && done->request_id == checkpoint->request_id && done->stored;
    };
    if (checkpoint == nullptr || std::ranges::none_of(answers, stored)) continue;
    for (const store::Progress& game : checkpoint->games) games_.at(game.game_id).checkpoint = game.time;
  }
}

void Auditor::check_secrecy(std::string_view frames) {
  for (const auto& seed : secret_seeds_) require(!shows(frames, seed), "no message shows a seed early");
}

void Auditor::note_replay(const pb::ReplayPart& part) {
  // A replay does show its seed, which proves that the search can find one.
  if (shows(part.data(), games_.at(part.game_id()).seed)) ++tally_["seed shown after its game"];
}

void Auditor::check_saving(const pb::Saving& saving) {
  const std::string& game_id = saving.game_id();
  Game& game = games_.at(game_id);
  ++tally_[pb::Saving::State_Name(saving.state())];
  require(!live_.contains(game_id), "a game under way has no word on its saving", game_id);
  if (saving.state() == pb::Saving::SAVED) require(database_.holds(game_id), "SAVED is on disk", game_id);
  if (saving.state() == pb::Saving::NOT_YET) require(game.result_owed, "NOT_YET is being tried", game_id);
  if (saving.state() != pb::Saving::NOT_KEPT) return;
  require(!game.result_owed && !database_.holds(game_id), "NOT_KEPT is not kept", game_id);
  game.told_not_kept = true;
}

void Auditor::check_clock(const std::string& game_id, const pb::Snapshot& own, bool brought_up) {
  if (own.ending() != pb::ENDING_NONE) return;
  const Millis unpaused = games_.at(game_id).unpaused;
  const std::string about = fmt::format("{}: {} ms after {}", game_id, own.time_ms(), unpaused);
  require(!brought_up || own.time_ms() >= unpaused - wire::kLongestTrail, "a board lags by one trail at most",
          about);
  if (own.paused()) return;
  require(wire::wall_of(own) <= unpaused, "a clock is never ahead", about);
  require(wire::wall_of(own) >= unpaused - wire::kLongestTrail, "a clock lags by one trail at most", about);
  require(own.next().size() <= 5, "no piece is shown beyond the previews", game_id);
}

bool Auditor::running(const std::string& game_id) const {
  return live_.contains(game_id) && !games_.at(game_id).paused;
}

void Auditor::check_offer(const std::string& game_id, const std::map<std::string, std::string>& offers,
                          bool whole) {
  const Game& game = games_.at(game_id);
  if (game.solo_player.empty()) return;
  if (whole || game.sound_for > kMostLostInACrash + kCheckpointSlack) {
    require(game.checkpoint >=
                game.unpaused - (whole ? wire::kLongestTrail : kMostLostInACrash + kCheckpointSlack),
            "a restart loses a few seconds at most", game_id);
  }
  if (!game.checkpoint) return;
  const auto offer = offers.find(game.solo_player);
  require(offer != offers.end() && offer->second == game_id, "a restart offers the game that was under way",
          game_id);
  ++tally_[whole ? "offered after a stop" : "offered after a crash"];
}

void Auditor::check_restart(bool whole, std::span<const store::Progress> unfinished,
                            const pb::Games& offered) {
  std::map<std::string, std::string> offers;
  for (const pb::Games::Entry& entry : offered.entries()) offers[entry.name()] = entry.game_id();
  for (const std::string& game_id : live_) check_offer(game_id, offers, whole);
  for (auto& [game_id, game] : games_) {
    if (!game.result_owed || database_.holds(game_id)) continue;
    require(!whole, "an orderly stop stores every result", game_id);
    game.result_owed = false;
  }

  const std::set<std::string> were_live = std::exchange(live_, {});
  for (const store::Progress& progress : unfinished) {
    const std::string& game_id = progress.game_id;
    const bool ending_was_lost = !whole && may_return_.contains(game_id) && !database_.holds(game_id);
    require(were_live.contains(game_id) || ending_was_lost, "a game that is over stays over", game_id);
    Game& game = games_.at(game_id);
    seed_drawn(wire::seed_to_bytes(progress.seed));
    game = {.solo_player = game.solo_player, .unpaused = progress.time, .checkpoint = progress.time};
    live_.insert(game_id);
  }
  may_return_.clear();
}

void Auditor::check_ending() {
  require(live_.empty(), "every game ends");
  for (const auto& [game_id, game] : games_) {
    require(database_.holds(game_id) == game.result_owed, "just the results worth keeping are stored",
            game_id);
    require(!game.told_not_kept || !game.result_owed, "NOT_KEPT is final", game_id);
    if (!game.result_owed) continue;
    const pb::Replay replay = database_.replay_of(game_id);
    require(static_cast<bool>(replay::verify(replay)), "a stored replay verifies", game_id);
    ++tally_["replays verified"];
    for (int seat = 0; game.result && seat < replay.seats_size(); ++seat) {
      require(replay.seats(seat).standing().SerializeAsString() ==
                  game.result->standings(seat).SerializeAsString(),
              "what is stored is what the players were shown", game_id);
    }
  }
}

}  // namespace tenwide::test

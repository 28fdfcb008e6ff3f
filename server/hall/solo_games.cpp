#include "server/hall/solo_games.hpp"

#include <utility>

#include "server/hall/saved_game.hpp"

namespace tenwide::hall {
namespace {

/// Long enough to read the queue, and short enough to restart again and again.
constexpr Millis kSoloCountdown = 1500;

}  // namespace

SoloGames::SoloGames(Context& context, Tables& tables, Checkpoints& checkpoints)
    : context_(context),
      tables_(tables),
      checkpoints_(checkpoints),
      timer_(context.timers, [this] { give_up_overdue(); }) {}

Table* SoloGames::find(const std::string& key) const {
  const auto found = games_.find(key);
  return found == games_.end() ? nullptr : found->second.table;
}

void SoloGames::start(Peer& peer, const rules::SharedRuleset& ruleset, bool countdown) {
  const bool counts_down = countdown && ruleset->ranked_by_time() && !ruleset->pausable;
  Table& table =
      tables_.open({.ruleset = ruleset, .countdown = counts_down ? kSoloCountdown : 0},
                   {Seat{.name = *peer.name, .bot = peer.bot}}, [this](const Table& over) { ended(over); });
  games_[peer.name->key] = {&table};
  table.sit(peer, 0);
  checkpoints_.start();
}

bool SoloGames::restore(const store::Progress& progress) {
  // A name has two if the server stopped before it could store the result of the first.
  Table* const older = find(progress.name.key);
  Table* const table = reopen(progress, {.countdown = progress.time - progress.clock.value_or(progress.time)},
                              [this](const Table& over) { ended(over); });
  if (table == nullptr) return false;
  if (older != nullptr) older->resign(0);
  games_[progress.name.key] = {table};
  wait_for_player(*table);
  checkpoints_.start();
  return true;
}

bool SoloGames::end_abandoned(const store::Progress& progress) {
  Table* const table = reopen(progress, {.abandoned = true}, [](const Table& /*over*/) {});
  if (table != nullptr) table->resign(0);
  return table != nullptr;
}

Table* SoloGames::reopen(const store::Progress& progress, Setup setup, Tables::OnEnd on_end) {
  const auto ruleset = context_.modes.find(progress.mode);
  auto saved = ruleset ? saved_game(progress, *ruleset) : std::nullopt;
  if (!saved) return nullptr;
  setup.game_id = progress.game_id;
  setup.ruleset = *ruleset;
  setup.seed = progress.seed;
  const Seat seat{.name = progress.name, .bot = progress.bot, .ack = progress.ack, .log = saved->log};
  Table& table =
      tables_.reopen(std::move(setup), {seat},
                     rules::Match(std::move(saved->game), saved->keys, progress.seed), std::move(on_end));
  if (progress.practice) table.mark_practice();
  return &table;
}

void SoloGames::drop(Table& table) {
  ended(table);
  tables_.drop(table);
}

void SoloGames::wait_for_player(Table& table) {
  const std::string key = table.seats().front().name.key;
  Entry& entry = games_.at(key);
  entry.given_up_at = context_.now + context_.limits.resume_seconds * kSecond;
  waiting_.emplace(entry.given_up_at, key);
  if (table.pausable()) table.set_paused(true);
  give_up_overdue();
}

void SoloGames::resume(Peer& peer) {
  const Entry& entry = games_.at(peer.name->key);
  waiting_.erase({entry.given_up_at, peer.name->key});
  // A program that takes over a person's game makes it no person's record.
  if (peer.bot && !entry.table->seats().front().bot) entry.table->mark_practice();
  entry.table->sit(peer, 0);
}

void SoloGames::ended(const Table& table) {
  const auto game = games_.extract(table.seats().front().name.key);
  waiting_.erase({game.mapped().given_up_at, game.key()});
}

void SoloGames::give_up_overdue() {
  while (!waiting_.empty() && (waiting_.begin()->first <= context_.now ||
                               std::cmp_greater(waiting_.size(), context_.limits.waiting_games))) {
    find(waiting_.begin()->second)->resign(0);
  }
  if (!waiting_.empty()) timer_.set(waiting_.begin()->first);
}

}  // namespace tenwide::hall

// What a random player makes of the server's answers. random_player.cpp has what it does.
#include <algorithm>
#include <utility>

#include "tests/server/simulation/random_player.hpp"

namespace tenwide::test {
namespace {

/// For anything that needs only the store, or a timer of a second.
constexpr Millis kLongestAnswer = 3000;
constexpr Millis kLongestWaitForBots = 5000;

}  // namespace

void RandomPlayer::read() {
  if (visit_.peer == 0 || silent()) return;
  SimulatedLink& link = server_.link(visit_.peer);
  for (const pb::ServerMessage& message : std::exchange(link.arrived, {})) hear(message);
  link.closed ? go_away() : check_waits();
}

void RandomPlayer::hear(const pb::ServerMessage& message) {
  using Kind = pb::ServerMessage;
  const auto answered = std::ranges::find_if(visit_.expected, [&](const Expected& expected) {
    return std::ranges::count(expected.answers, message.kind_case()) > 0 ||
           (message.has_refusal() && std::cmp_equal(message.refusal().request(), +expected.request));
  });
  if (answered != visit_.expected.end()) {
    const auto request = answered->request;
    visit_.expected.erase(answered);
    if (message.has_table() || message.has_waiting()) leave_everything();
    if (message.has_waiting() && request == pb::ClientMessage::kQuickMatch)
      visit_.seeking_since = server_.now();
    if (message.has_waiting()) require(visit_.may_wait, "nobody waits for a game that is over", name_);
  }
  switch (message.kind_case()) {
    case Kind::kRefusal: return hear_refusal(message.refusal());
    case Kind::kRoom: return hear_of_room(message.room());
    case Kind::kLeft: return leave_everything();
    case Kind::kWelcome:
      claimed_ = true;
      visit_.welcome = message.welcome();
      visit_.may_be_held = message.welcome().has_resumable();
      return;
    case Kind::kJoined:
      leave_everything();
      visit_.member = message.joined().member();
      if (visit_.member != 0) visit_.may_be_held = false;
      return;
    case Kind::kTable:
      visit_.table = message.table();
      visit_.board.reset();
      visit_.out_since.reset();
      if (!message.table().has_own_seat()) return;
      visit_.may_be_held = false;
      game_ids_.push_back(last_game_ = message.table().game_id());
      return;
    case Kind::kSnapshot:
      if (message.snapshot().has_ack()) visit_.board = message.snapshot();
      return;
    case Kind::kResult:
      if (visit_.table && visit_.table->has_own_seat())
        visit_.unsaved[message.result().game_id()] = server_.now();
      ++tally_[message.result().standings_size() == 1 ? "solo results" : "match results"];
      if (message.result().set().has_winner()) ++tally_["sets won"];
      visit_.table.reset();
      visit_.board.reset();
      return;
    case Kind::kSaving:
      visit_.unsaved[message.saving().game_id()] = server_.now();
      if (message.saving().state() != pb::Saving::NOT_YET) visit_.unsaved.erase(message.saving().game_id());
      if (message.saving().has_rating()) ++tally_["ratings"];
      return;
    default: return;
  }
}

void RandomPlayer::hear_refusal(const pb::Refusal& refusal) {
  if (refusal.code() == pb::Refusal::ALREADY_PLAYING) {
    // A lingering link can be paired after the Welcome, before its silence has shown.
    require(visit_.may_be_held || server_.now() - abandoned_at_ < kLongestAnswer,
            "only a place that can be resumed keeps a name from playing", name_);
  }
  if (!refusal.fatal()) return;
  const bool unclaimed = refusal.code() == pb::Refusal::STORAGE_UNAVAILABLE && !claimed_;
  require(
      unclaimed || refusal.code() == pb::Refusal::SHUTTING_DOWN || refusal.code() == pb::Refusal::TIMED_OUT,
      "nobody is locked out of their name", name_ + ": " + refusal.text());
}

void RandomPlayer::hear_of_room(const pb::Room& room) {
  visit_.room = room;
  visit_.room_heard_at = server_.now();
  const bool seeking = room.quick() && visit_.member != 0 && room.members_size() == 1 &&
                       room.members(0).ready() && room.phase() == pb::PHASE_WAITING;
  visit_.seeking_since = seeking ? visit_.seeking_since.value_or(server_.now()) : std::optional<Millis>();
  if (seeking) ++tally_["left alone in a quick match"];
}

void RandomPlayer::leave_everything() {
  visit_.table.reset();
  visit_.board.reset();
  visit_.room.reset();
  visit_.seeking_since.reset();
}

void RandomPlayer::check_waits() {
  const Millis now = server_.now();
  for (const Expected& expected : visit_.expected) {
    require(now - expected.since < kLongestAnswer, "every request is answered",
            std::to_string(expected.request));
  }
  const Millis sound_for = now - server_.sound_since().value_or(now);
  for (const auto& [game_id, since] : visit_.unsaved) {
    require(std::min(now - since, sound_for) < kLongestAnswer, "a result is saved once it can be", game_id);
  }
  if (!visit_.room) return;
  if (visit_.room->starts_in_ms() > 0) {
    require(now - visit_.room_heard_at < visit_.room->starts_in_ms() + kLongestAnswer, "a countdown ends",
            name_);
  }
  const auto is_bot = [](const pb::Table::Seat& seat) { return seat.bot(); };
  const bool out_among_bots =
      !bot_ && visit_.board && visit_.board->ending() != pb::ENDING_NONE &&
      std::ranges::count_if(visit_.table->seats(), is_bot) + 1 == visit_.table->seats_size();
  if (!out_among_bots) return;
  if (!visit_.out_since) ++tally_["out among bots"];
  visit_.out_since = visit_.out_since.value_or(now);
  const bool teams = visit_.table->room_rules().teams() > 0;
  require(now - *visit_.out_since < kLongestWaitForBots + (teams ? 45 * kSecond : 0),
          "nobody waits long for bots to finish", name_);
}

}  // namespace tenwide::test

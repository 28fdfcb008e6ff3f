// What a random player does. player_checks.cpp has what it makes of the answers.
#include "tests/server/simulation/random_player.hpp"

#include <utility>

#include "common/bot/bot.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"

namespace tenwide::test {
namespace {

using Request = pb::ClientMessage;
using Reply = pb::ServerMessage;

std::vector<Reply::KindCase> answers_to(const Request& request) {
  switch (request.kind_case()) {
    case Request::kHello: return {Reply::kWelcome};
    case Request::kPing: return {Reply::kPong};
    case Request::kPlay: return {Reply::kTable};
    case Request::kResume: return {Reply::kTable, Reply::kJoined};
    case Request::kWatch: return {Reply::kTable, Reply::kWaiting};
    case Request::kLeave: return {Reply::kLeft};
    case Request::kTop: return {Reply::kTop};
    case Request::kGames: return {Reply::kGames};
    case Request::kRooms: return {Reply::kRooms};
    case Request::kReplay: return {Reply::kReplay};
    case Request::kCreateRoom:
    case Request::kJoinRoom: return {Reply::kJoined};
    case Request::kQuickMatch: return {Reply::kJoined, Reply::kWaiting};
    default: return {};
  }
}

std::string player_named(unsigned number) {
  // The first has the name of one of the server's bots.
  return number == 0 ? "Expert" : "Player " + std::to_string(number);
}

}  // namespace

RandomPlayer::RandomPlayer(SimulatedServer& server, std::mt19937_64& random, Tally& tally,
                           std::vector<std::string>& game_ids, int number)
    : server_(server),
      random_(random),
      tally_(tally),
      game_ids_(game_ids),
      name_(player_named(number)),
      bot_(number % 7 == 6),
      patience_(number % 2 == 0 ? 4 : 25) {}

void RandomPlayer::step() {
  if (visit_.peer == 0) return below(3) == 0 ? connect() : void();
  if (below(silent() ? 6 : patience_ * 6) == 0) return trouble_the_link();
  if (!visit_.welcome) return;
  if (visit_.may_be_held && below(4) != 0) {
    Request request;
    request.mutable_resume()->set_game_id(below(2) == 0 ? last_game_ : "");
    return send(request);
  }
  const bool playing = visit_.board && visit_.board->ending() == pb::ENDING_NONE;
  if (playing && below(patience_ * 2) != 0) return play_a_little();
  if (visit_.room && below(patience_ / 2) != 0) return send(room_request());
  if (playing || below(2) == 0) send(any_request());
}

void RandomPlayer::connect() {
  visit_ = {.peer = server_.connect()};
  Request request;
  pb::Hello& hello = *request.mutable_hello();
  hello.set_protocol_version(wire::kProtocolVersion);
  hello.set_name(name_);
  hello.set_secret("the secret of " + name_);
  hello.add_features(pb::FEATURE_RULESETS);
  if (patience_ > 4 || below(2) == 0) hello.add_features(pb::FEATURE_ROOM_RULES);
  hello.set_bot(bot_);
  hello.set_trail_ms(below(3) * 500);
  send(request);
}

void RandomPlayer::go_away() {
  if (visit_.peer != 0) server_.disconnect(visit_.peer);
  visit_ = {};
}

void RandomPlayer::trouble_the_link() {
  SimulatedLink& link = server_.link(visit_.peer);
  const unsigned choice = below(3);
  if (choice == 0) {
    ++tally_["came back beside a lingering link"];
    abandoned_at_ = server_.now();
    server_.abandon(visit_.peer);
    return connect();
  }
  if (!silent()) {
    if (choice == 1) return go_away();
    link.silent_since = server_.now();
    return;
  }
  link.silent_since.reset();
  link.acknowledged_at = server_.now();
  for (Expected& expected : visit_.expected) expected.since = server_.now();
  visit_.seeking_since.reset();
  read();
  for (const Request& request : std::exchange(visit_.held_up, {})) send(request);
}

void RandomPlayer::play_a_little() {
  Request request;
  if (visit_.board->paused() || below(5) == 0) {
    request.mutable_pause()->set_paused(!visit_.board->paused());
    send(request);
    // As a cheat would, who wants the time back but not to lose sight of the field.
    request.mutable_pause()->set_paused(false);
    if (below(2) == 0) send(request);
    return;
  }
  const rules::Board board = wire::read_snapshot(*visit_.board, *wire::read_ruleset(*visit_.table)).value();
  std::vector actions(1 + below(3), rules::Action::Drop);
  if (below(patience_) > 1)
    actions = bot::choose_move(bot::Level::Expert, board).value_or(bot::Move{}).actions;
  const unsigned stamping = below(3);
  for (const rules::Action action : actions) {
    pb::Input& input = *request.mutable_inputs()->add_inputs();
    input.set_action(wire::to_wire(action));
    if (stamping > 0) input.set_stamp_ms(stamping == 1 ? 0 : board.time + below(2000));
  }
  if (request.has_inputs()) send(request);
}

Request RandomPlayer::any_request() {
  const std::string room = "Room " + std::to_string(below(3));
  const auto recent_game = [&] {
    const std::size_t known = game_ids_.size();
    return known == 0 || below(3) == 0 ? last_game_
                                       : game_ids_[known - 1 - below(std::min<std::size_t>(known, 12))];
  };
  Request request;
  switch (below(20)) {
    case 0: request.mutable_leave(); break;
    case 1: request.mutable_resign(); break;
    case 2: request.mutable_resume()->set_game_id(recent_game()); break;
    case 3: request.mutable_watch()->set_game_id(recent_game()); break;
    case 4:
      request.mutable_watch()->set_name(player_named(below(kRandomPlayers)));
      request.mutable_watch()->set_wait(below(2) == 0);
      break;
    case 5:
      wire::write_mode(any_mode(), *request.mutable_top());
      request.mutable_top()->set_follow(below(2) == 0);
      break;
    case 6: request.mutable_replay()->set_game_id(recent_game()); break;
    case 7: below(2) == 0 ? void(request.mutable_games()) : void(request.mutable_rooms()); break;
    case 8:
      request.mutable_create_room()->set_name(room);
      request.mutable_create_room()->set_mode(below(2) == 0 ? pb::MODE_CLASSIC : pb::MODE_VERSUS);
      request.mutable_create_room()->set_capacity(2 + below(4));
      request.mutable_create_room()->set_by_code(below(2) == 0);
      break;
    case 9:
    case 10:
    case 11:
      request.mutable_join_room()->set_name(visit_.room && below(2) == 0 ? visit_.room->name() : room);
      request.mutable_join_room()->set_watch(below(3) == 0);
      request.mutable_join_room()->set_ready(true);
      request.mutable_join_room()->set_create(pb::MODE_VERSUS);
      break;
    case 12:
    case 13:
    case 14: request.mutable_quick_match()->set_against_bot(below(8) == 0); break;
    default: wire::write_mode(any_mode(), *request.mutable_play());
  }
  return request;
}

Request RandomPlayer::room_request() {
  Request request;
  const std::uint32_t member =
      visit_.room->members(static_cast<int>(below(visit_.room->members_size()))).id();
  switch (below(16)) {
    case 0: request.mutable_start_match(); break;
    case 1: request.mutable_say()->set_text("hello"); break;
    case 2: request.mutable_remove_member()->set_member(member); break;
    case 3:
    case 4:
      request.mutable_add_bot()->set_level(pb::BOT_EXPERT);
      request.mutable_add_bot()->set_pieces_per_minute(10 + below(100));
      break;
    case 5: request.mutable_ping(); break;
    case 6:
    case 7: {
      pb::RoomRules& rules = *request.mutable_set_rules()->mutable_rules();
      rules.set_first_to(below(3));
      rules.set_teams(below(3));
      rules.set_winner_stays(below(3) == 0);
      rules.set_starting_level(below(4));
      break;
    }
    case 8:
      request.mutable_set_member()->set_member(member);
      if (below(2) == 0) request.mutable_set_member()->set_team(1 + below(2));
      if (below(2) == 0) request.mutable_set_member()->mutable_handicap()->set_rows(below(5));
      break;
    case 9:
      below(3) == 0 ? void(request.mutable_end_match()) : request.mutable_hand_over()->set_member(member);
      break;
    case 10: request.mutable_hold_start()->set_held(below(4) == 0); break;
    default:
      request.mutable_ready()->set_ready(below(12) != 0);
      request.mutable_ready()->set_sit_out(below(2) == 0);
  }
  return request;
}

void RandomPlayer::send(const Request& message) {
  if (visit_.peer == 0) return;
  if (silent()) return visit_.held_up.push_back(message);
  visit_.may_wait = message.has_quick_match() || !message.watch().name().empty();
  if (auto answers = answers_to(message); !answers.empty()) {
    visit_.expected.push_back({message.kind_case(), std::move(answers), server_.now()});
  }
  server_.deliver(visit_.peer, message);
  read();
}

}  // namespace tenwide::test

#include "tests/server/hall/client.hpp"

#include "common/bot/bot.hpp"
#include "common/replay/file.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/room_rules.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"

namespace tenwide::test {

using Request = pb::ClientMessage;

Request hello_from(const std::string& name, Millis trail, bool bot) {
  Request message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(wire::kProtocolVersion);
  hello.set_name(name);
  hello.set_secret("sixteen or more bytes");
  hello.set_trail_ms(trail);
  hello.set_bot(bot);
  return message;
}

Request current_hello_from(const std::string& name) {
  Request message = hello_from(name);
  message.mutable_hello()->add_features(pb::FEATURE_REQUEST_IDS);
  message.mutable_hello()->add_features(pb::FEATURE_RULESETS);
  message.mutable_hello()->add_features(pb::FEATURE_CODES);
  message.mutable_hello()->add_features(pb::FEATURE_ROOM_RULES);
  message.mutable_hello()->add_features(pb::FEATURE_PROFILES);
  message.mutable_hello()->add_features(pb::FEATURE_MODERATION);
  return message;
}

HallClient::HallClient(HallRig& rig, const std::string& name, Millis trail, bool bot)
    : HallClient(rig, hello_from(name, trail, bot)) {}

HallClient::HallClient(HallRig& rig, const Request& hello) : rig_(rig), id_(rig.connect()) {
  send(hello);
}

HallClient::HallClient(HallRig& rig, const hall::Origin& origin) : rig_(rig), id_(rig.connect(origin)) {}

void HallClient::send(const std::function<void(Request&)>& fill) {
  Request message;
  fill(message);
  send(message);
}

void HallClient::play(pb::Mode mode) {
  send([&](Request& m) { m.mutable_play()->set_mode(mode); });
}

void HallClient::play(const rules::ModeId& mode) {
  send([&](Request& m) { *m.mutable_play()->mutable_mode_id() = wire::to_wire(mode); });
}

void HallClient::act(pb::Action action, std::optional<std::uint32_t> stamp, std::optional<std::uint32_t> aim,
                     std::uint32_t seq) {
  send([&](Request& m) {
    pb::Input& input = *m.mutable_inputs()->add_inputs();
    input.set_action(action);
    input.set_seq(seq);
    if (stamp) input.set_stamp_ms(*stamp);
    if (aim) input.set_aim(*aim);
  });
}

void HallClient::place_piece() {
  const auto move = bot::choose_move(bot::Level::Expert, board());
  if (!move) return;
  send([&](Request& m) {
    for (const rules::Action action : move->actions) {
      m.mutable_inputs()->add_inputs()->set_action(wire::to_wire(action));
    }
  });
}

void HallClient::clear_lines(int lines) {
  while (board().lines < lines && !board().over()) {
    rig_.wait(200);
    place_piece();
  }
}

void HallClient::top_out() {
  for (int piece = 0; piece < 100 && !board().over(); ++piece) act(pb::ACTION_DROP);
}

void HallClient::pause(bool paused) {
  send([&](Request& m) { m.mutable_pause()->set_paused(paused); });
}

void HallClient::resign() {
  send([](Request& m) { m.mutable_resign(); });
}

void HallClient::resume(const std::string& game_id) {
  send([&](Request& m) { m.mutable_resume()->set_game_id(game_id); });
}

void HallClient::leave() {
  send([](Request& m) { m.mutable_leave(); });
}

void HallClient::watch(const std::string& name, bool wait) {
  send([&](Request& m) {
    m.mutable_watch()->set_name(name);
    m.mutable_watch()->set_wait(wait);
  });
}

void HallClient::create_room(const std::string& name, std::uint32_t capacity, bool by_code, pb::Mode mode) {
  send([&](Request& m) {
    pb::CreateRoom& create = *m.mutable_create_room();
    create.set_name(name);
    create.set_capacity(capacity);
    create.set_by_code(by_code);
    create.set_mode(mode);
  });
}

void HallClient::join_room(const std::string& name, bool ready, pb::Mode mode) {
  send([&](Request& m) {
    m.mutable_join_room()->set_name(name);
    m.mutable_join_room()->set_ready(ready);
    m.mutable_join_room()->set_create(mode);
  });
}

void HallClient::watch_room(const std::string& name) {
  send([&](Request& m) {
    m.mutable_join_room()->set_name(name);
    m.mutable_join_room()->set_watch(true);
  });
}

void HallClient::watch_game(const std::string& game_id) {
  send([&](Request& m) { m.mutable_watch()->set_game_id(game_id); });
}

void HallClient::quick_match() {
  send([](Request& m) { m.mutable_quick_match(); });
}

void HallClient::remove_member(std::uint32_t member) {
  send([&](Request& m) { m.mutable_remove_member()->set_member(member); });
}

void HallClient::ready(bool ready) {
  send([&](Request& m) { m.mutable_ready()->set_ready(ready); });
}

void HallClient::sit_out() {
  send([](Request& m) { m.mutable_ready()->set_sit_out(true); });
}

void HallClient::set_rules(const std::function<void(pb::RoomRules&)>& fill) {
  send([&](Request& m) { fill(*m.mutable_set_rules()->mutable_rules()); });
}

void HallClient::set_team(std::uint32_t member, std::uint32_t team) {
  send([&](Request& m) {
    m.mutable_set_member()->set_member(member);
    m.mutable_set_member()->set_team(team);
  });
}

void HallClient::set_handicap(std::uint32_t member, const rules::Handicap& handicap) {
  send([&](Request& m) {
    m.mutable_set_member()->set_member(member);
    *m.mutable_set_member()->mutable_handicap() = wire::to_wire(handicap);
  });
}

void HallClient::add_bot(pb::BotLevel level, std::uint32_t pieces_per_minute) {
  send([&](Request& m) {
    m.mutable_add_bot()->set_level(level);
    m.mutable_add_bot()->set_pieces_per_minute(pieces_per_minute);
  });
}

void HallClient::say(const std::string& text) {
  send([&](Request& m) { m.mutable_say()->set_text(text); });
}

pb::Top HallClient::top(pb::Mode mode, pb::View view, bool follow) {
  send([&](Request& m) {
    m.mutable_top()->set_mode(mode);
    m.mutable_top()->set_view(view);
    m.mutable_top()->set_follow(follow);
  });
  return last(Kind::kTop).top();
}

pb::Top HallClient::top(const rules::ModeId& mode, pb::View view) {
  send([&](Request& m) {
    *m.mutable_top()->mutable_mode_id() = wire::to_wire(mode);
    m.mutable_top()->set_view(view);
  });
  return last(Kind::kTop).top();
}

pb::Games HallClient::games() {
  send([](Request& m) { m.mutable_games(); });
  return last(Kind::kGames).games();
}

pb::Rooms HallClient::rooms() {
  send([](Request& m) { m.mutable_rooms(); });
  return last(Kind::kRooms).rooms();
}

pb::Replay HallClient::replay(const std::string& game_id) {
  std::string file;
  do {
    send([&](Request& m) {
      m.mutable_replay()->set_game_id(game_id);
      m.mutable_replay()->set_offset(file.size());
    });
    file += last(Kind::kReplay).replay().data();
  } while (file.size() < last(Kind::kReplay).replay().total());
  return replay::from_file(file).value();
}

pb::Refusal::Code HallClient::refusal() const {
  return inbox().count(Kind::kRefusal) == 0 ? pb::Refusal::UNKNOWN : last(Kind::kRefusal).refusal().code();
}

rules::Board HallClient::board() const {
  const rules::Handicap handicap =
      wire::from_wire(table().seats(static_cast<int>(table().own_seat())).handicap());
  return wire::read_snapshot(snapshot(), rules::with_handicap(wire::read_ruleset(table()).value(), handicap))
      .value();
}

}  // namespace tenwide::test

#include "tests/client/ui/explore/crowd.hpp"

#include <array>
#include <utility>

#include "common/modes/catalogue.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::explore {
namespace {

using client::Activity;
using test::FakeClient;

constexpr test::Weather kNearby{.delay = 0};

bool is_idle(const FakeClient& player) {
  return player.model().link.state == client::LinkState::Online && player.model().activity == Activity::Idle;
}

}  // namespace

Crowd::Crowd(test::FakeWorld& server, Dice& dice) : server_(server), dice_(dice) {
  const auto add = [&](std::vector<FakeClient*>& group, std::string_view name, bool bot) {
    group.push_back(&server.add(name, kNearby, {.bot = bot}));
    everyone_.push_back(group.back());
  };
  add(soloists_, kSoloist, false);
  add(soloists_, "Robo", true);
  add(regulars_, "Hana", false);
  add(regulars_, "小明", false);
  add(visitors_, "Wilhelmina Wood", false);
  add(visitors_, "Vic", false);

  // So that the leaderboard has a row from the start.
  FakeClient& first = *soloists_.front();
  first.session.play({"classic"});
  server.run_until([&] { return first.session.own_board() != nullptr; });
  test::clear_a_line(server, first);
  first_game_ = first.model().table->game_id;
  first.session.leave();
}

void Crowd::play() {
  constexpr Millis kPace = 900;
  if (server_.rig.now() < next_turn_) return;
  next_turn_ = server_.rig.now() + kPace;
  for (FakeClient* player : everyone_) take_turn(*player);
  for (FakeClient* player : soloists_) {
    // Classic has a layout of its own, so both layouts can always be watched.
    const bool classic = player == soloists_.front();
    if (is_idle(*player))
      player->session.play(classic ? rules::ModeId{"classic"} : dice_.pick(modes::built_in().all())->id);
  }
  for (FakeClient* player : regulars_) {
    if (is_idle(*player)) player->session.join_room(kRoom, false, rules::ModeId{"versus"});
  }
  for (const auto& [name, window] : second_windows_) {
    if (window->model().activity != Activity::Idle && dice_.one_in(5)) window->session.leave();
  }
}

void Crowd::take_turn(FakeClient& player) {
  while (player.session.take_refusal()) {
  }
  const client::Model& model = player.model();
  if (model.link.state == client::LinkState::Failed) player.session.retry();
  if (is_idle(player) && model.welcome && model.welcome->has_resumable()) player.session.resume();
  const rules::Board* board = player.session.own_board();
  if (board == nullptr) return;
  if (model.activity == Activity::Solo && board->over()) {
    player.session.leave();
  } else if (model.activity == Activity::Solo && dice_.one_in(40)) {
    player.session.resign();
  } else if (player.session.paused()) {
    player.session.pause(false);
  } else if (board->falling) {
    test::place_piece(player);
  }
}

std::vector<FakeClient*> Crowd::in_rooms() const {
  std::vector<FakeClient*> found = everyone_;
  std::erase_if(found, [](const FakeClient* player) { return !player->model().room; });
  return found;
}

void Crowd::fill_leaderboard() {
  if (std::exchange(filled_, true)) return;
  FakeClient& player = server_.add("Filler", kNearby, {.predict = false});
  for (std::uint32_t game = 0; game < wire::kTopRows; ++game) {
    player.session.play({"classic"});
    server_.run_until([&] { return player.session.own_board() != nullptr; });
    for (int piece = 0; piece < 20; ++piece) player.act({rules::Action::Drop});
    server_.run_until([&] { return player.model().table->result.has_value(); });
  }
}

void Crowd::visit(const std::string& room) {
  for (FakeClient* player : visitors_) {
    player->session.leave();
    player->session.join_room(room, dice_.one_in(2));
  }
}

void Crowd::seek_quick_match() {
  FakeClient& player = *dice_.pick(visitors_);
  player.session.leave();
  player.session.quick_match();
}

void Crowd::chat() {
  static const std::array<std::string, 4> lines{
      "gg", "再来一局？", std::string(200, 'w'),
      "{} %s <b>so</b> long a line that it wraps in any window at all"};
  for (FakeClient* player : in_rooms()) {
    for (int count = 0; count < 3; ++count) player->session.say(dice_.pick(lines));
  }
}

void Crowd::get_ready() {
  for (FakeClient* player : in_rooms()) player->session.set_ready(true);
}

void Crowd::give_up() {
  for (FakeClient* player : everyone_) {
    if (player->session.own_board() != nullptr) player->session.resign();
  }
}

void Crowd::leave() {
  for (FakeClient* player : in_rooms()) player->session.leave();
}

void Crowd::remove(const std::string& name) {
  for (FakeClient* player : in_rooms()) {
    for (const pb::Room::Member& member : player->model().room->state.members()) {
      if (member.name() == name) player->session.remove_member(member.id());
    }
  }
}

void Crowd::lose_a_link() {
  dice_.pick(everyone_)->wire->cut(dice_.one_in(2));
}

void Crowd::take_over(const std::string& name) {
  FakeClient*& window = second_windows_[name];
  if (window == nullptr) window = &server_.add(name, kNearby);
  // Only a new connection is told what the name has under way.
  window->session.leave();
  window->wire->cut();
  window->session.update(window->now());
  window->session.retry();
  for (int frame = 0; frame < 3; ++frame) server_.step(1);
  const auto& welcome = window->model().welcome;
  if (welcome && welcome->has_resumable()) window->session.resume();
}

text::Code Crowd::pairing_code() {
  const hall::PeerId peer = server_.rig.connect();
  pb::ClientMessage message;
  message.mutable_hello()->set_protocol_version(wire::kProtocolVersion);
  message.mutable_hello()->set_name("Pat " + std::to_string(peer));
  message.mutable_hello()->set_secret("the secret of another device");
  server_.rig.receive(peer, message);
  message.mutable_code();
  server_.rig.receive(peer, message);
  server_.rig.disconnect(peer);
  return text::parse_code(server_.rig.inbox(peer).last(pb::ServerMessage::kNewCode).new_code().code())
      .value();
}

void Crowd::end_whatever_is_left(const std::string& name) {
  take_over(name);
  server_.step(1);
  server_.step(1);
  second_windows_.at(name)->session.leave();
  server_.step(1);
}

}  // namespace tenwide::explore

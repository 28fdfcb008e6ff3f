#include "tests/client/session/fake_network.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/bot/bot.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::test {
namespace {

bool is_new_since_release_1(const pb::ClientMessage& message) {
  return message.id() != 0 || message.kind_case() >= pb::ClientMessage::kCode || message.top().limit() > 0 ||
         message.play().has_mode_id() || message.top().has_mode_id() || message.create_room().has_mode_id() ||
         message.join_room().has_create_id() || message.play().countdown() || message.inputs().only_news() ||
         std::ranges::any_of(message.inputs().inputs(), &pb::Input::keying) ||
         std::ranges::count(message.inputs().inputs(), pb::ACTION_FLIP, &pb::Input::action) > 0;
}

void clear_mode_ids(pb::ServerMessage& message) {
  if (message.welcome().has_resumable()) message.mutable_welcome()->mutable_resumable()->clear_mode_id();
  if (message.has_top()) message.mutable_top()->clear_mode_id();
  if (message.has_room()) message.mutable_room()->clear_mode_id();
  for (int at = 0; at < message.games().entries_size(); ++at)
    message.mutable_games()->mutable_entries(at)->clear_mode_id();
  for (int at = 0; at < message.rooms().entries_size(); ++at)
    message.mutable_rooms()->mutable_entries(at)->clear_mode_id();
}

}  // namespace

Millis FakeWire::arrival() {
  const Millis jitter = static_cast<Millis>(random_() % (2 * weather_.jitter + 1)) - weather_.jitter;
  return rig_.now() + weather_.delay + jitter + (random_() % 50 == 0 ? weather_.stall : 0);
}

void FakeWire::open(const std::optional<text::Name>& name) {
  close();
  ++opens;
  named_ = name.has_value();
  dial();
}

void FakeWire::dial_again() {
  ++dials;
  if (hanging_) dial();
}

void FakeWire::dial() {
  hanging_ = black_hole;
  if (hanging_) return;
  if (unreachable) {
    down_.emplace_back(arrival(), client::Failure{client::Failure::Cause::NothingListening, "refused"});
    return;
  }
  peer_ = rig_.connect();
  down_.emplace_back(arrival(), named_ ? client::Opened{.secret = secret, .other_secrets = other_secrets}
                                       : client::Opened{.stored_names = stored_names});
}

void FakeWire::send(std::string bytes) {
  std::string_view rest = bytes;
  wire::FrameDecoder decoder(wire::kMaxClientFrame);
  ++writes;
  for (const Millis arrives = arrival(); !rest.empty();) {
    const auto frame = decoder.next(rest);
    pb::ClientMessage message;
    if (!frame || !wire::parse(message, *frame)) throw std::runtime_error("the client sent a bad frame");
    send_message(std::move(message), arrives);
  }
}

void FakeWire::send_message(pb::ClientMessage message, Millis arrives) {
  on_sent(message);
  if (server == ServerRelease::V10) {
    if (is_new_since_release_1(message)) throw std::runtime_error("the client sent what release 1.0 lacks");
    if (message.has_hello()) {
      message.mutable_hello()->clear_features();
      message.mutable_hello()->clear_use_code();
    }
  }
  if (peer_ != 0) up_.emplace_back(arrives, std::move(message));
}

void FakeWire::close() {
  if (peer_ != 0) rig_.disconnect(std::exchange(peer_, 0));
  up_.clear();
  down_.clear();
}

std::optional<client::LinkEvent> FakeWire::poll() {
  if (down_.empty() || std::max(down_.front().first, held_until) > rig_.now()) return std::nullopt;
  client::LinkEvent event = std::move(down_.front().second);
  down_.pop_front();
  return event;
}

void FakeWire::carry() {
  if (peer_ == 0) return;
  for (; !up_.empty() && std::max(up_.front().first, held_until) <= rig_.now(); up_.pop_front()) {
    rig_.receive(peer_, up_.front().second);
  }
  Inbox& inbox = rig_.inbox(peer_);
  inbox.behind = behind;
  for (pb::ServerMessage& message : inbox.messages) {
    if (server == ServerRelease::V10) {
      if (message.has_done()) continue;
      if (message.has_welcome()) message.mutable_welcome()->clear_features();
      if (message.has_saving()) {
        message.mutable_saving()->clear_previous_best();
        message.mutable_saving()->clear_eighth_value();
      }
      message.clear_request_id();
      clear_mode_ids(message);
    }
    on_served(message);
    if (!deaf) deliver(message);
  }
  inbox.messages.clear();
  if (!inbox.closed) return;
  peer_ = 0;
  down_.emplace_back(arrival(), client::Failure{client::Failure::Cause::Dropped, "closed"});
}

void FakeWire::deliver(const pb::ServerMessage& message) {
  down_.emplace_back(arrival(), client::Arrived{wire::frame_of(message)});
}

void FakeWire::strand() {
  peer_ = 0;
  close();
}

void FakeWire::cut(bool tell_server) {
  if (!tell_server) peer_ = 0;
  close();
  down_.emplace_back(rig_.now(), client::Failure{client::Failure::Cause::Dropped, "cut"});
}

FakeClient::FakeClient(HallRig& hall, const client::SessionOptions& options, Weather weather,
                       std::uint64_t seed)
    : rig(hall),
      wire(new FakeWire(hall, weather, seed)),
      session(options, std::unique_ptr<FakeWire>(wire), hall.now()),
      born(hall.now()) {}

const rules::Board& FakeClient::board() const {
  if (session.own_board() == nullptr) throw std::runtime_error("the client has no board");
  return *session.own_board();
}

const rules::Board& FakeClient::served_board() const {
  const client::Table& table = model().table.value();
  return table.seats[table.own_seat.value()].board.value();
}

void FakeClient::act(std::initializer_list<rules::Action> actions) {
  for (const rules::Action action : actions) session.act(action, now());
}

FakeClient& FakeWorld::add(std::string_view name, Weather weather, client::SessionOptions options) {
  options.name = text::parse_name(name);
  FakeClient& added = clients_.emplace_back(rig, options, weather, clients_.size() + 1);
  added.wire->server = server_;
  return added;
}

FakeClient& FakeWorld::playing(std::string_view name, const rules::ModeId& mode, Weather weather,
                               const client::SessionOptions& options) {
  FakeClient& player = add(name, weather, options);
  player.session.play(mode);
  run_until([&] { return player.session.own_board() != nullptr; });
  return player;
}

void FakeWorld::step(Millis frame) {
  rig.wait(frame);
  for (FakeClient& client : clients_) client.wire->carry();
  for (FakeClient& client : clients_) {
    if (!client.frozen) client.session.update(client.now());
  }
}

void FakeWorld::run(Millis duration) {
  for (const Millis end = rig.now() + duration; rig.now() < end;) step();
}

void FakeWorld::run_until(const std::function<bool()>& done) {
  for (const Millis end = rig.now() + 60'000; !done(); step()) {
    if (rig.now() > end) throw std::runtime_error("what the test waited for did not happen");
  }
}

void place_piece(FakeClient& player) {
  const auto move = bot::choose_move(bot::Level::Novice, player.board());
  for (const rules::Action action : move.value_or(bot::Move{}).actions) player.act({action});
}

void clear_a_line(FakeWorld& world, FakeClient& player) {
  world.run_until([&] {
    if (player.session.settled() && player.board().lines == 0) place_piece(player);
    return player.served_board().lines > 0 && player.session.settled();
  });
}

}  // namespace tenwide::test

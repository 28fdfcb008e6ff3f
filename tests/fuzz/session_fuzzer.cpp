// Whatever a server sends, between the player's own actions, the client's model stays safe to draw.
#include "client/session/session.hpp"

#include <deque>
#include <utility>

#include "client/session/request.hpp"
#include "common/modes/catalogue.hpp"
#include "common/rules/board_text.hpp"
#include "common/rules/game.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/ruleset.hpp"
#include "common/wire/snapshot.hpp"
#include "common/wire/values.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace tenwide::fuzz {
namespace {

using LinkEvents = std::deque<client::LinkEvent>;

class ScriptedLink : public client::Transport {
 public:
  /// `request_id` follows the latest request for an activity.
  ScriptedLink(LinkEvents& events, bool has_ids, std::uint32_t& request_id)
      : events_(events), has_ids_(has_ids), request_id_(request_id) {}

  void open(const std::optional<text::Name>& /*name*/) override {
    pb::ServerMessage message;
    message.mutable_welcome()->set_protocol_version(wire::kProtocolVersion);
    message.mutable_welcome()->set_rules_revision(1);
    message.mutable_welcome()->set_name("Ann");
    if (has_ids_) message.mutable_welcome()->add_features(pb::FEATURE_REQUEST_IDS);
    pinged_ = false;
    events_ = {client::Opened{.secret = std::string(16, 's')}, client::Arrived{wire::frame_of(message)}};
  }
  void send(std::string bytes) override {
    std::string_view body = bytes;
    pb::ClientMessage request;
    require(wire::take_varint(body) && wire::parse(request, body), "the client sends whole messages");
    if (client::starts_activity(request.kind_case())) request_id_ = request.id();
    // Without ids, no later request can be answered before this one.
    if (!request.has_ping() || std::exchange(pinged_, true)) return;
    pb::ServerMessage pong;
    pong.mutable_pong()->set_token(request.ping().token());
    events_.emplace_back(client::Arrived{wire::frame_of(pong)});
  }
  void close() override { events_.clear(); }
  std::optional<client::LinkEvent> poll() override {
    if (events_.empty()) return std::nullopt;
    client::LinkEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
  }

 private:
  LinkEvents& events_;
  bool has_ids_;
  std::uint32_t& request_id_;
  bool pinged_ = false;
};

void require_safe(const std::string& shown) {
  require(text::printable(shown, shown.size()) == shown, "text is safe to show");
}

void require_drawable(const client::Session& session) {
  if (const rules::Board* board = session.own_board()) rules::board_text(*board);
  const client::Model& model = session.model();
  if (model.room) {
    for (const auto& member : model.room->state.members()) require_safe(member.name());
    for (const auto& line : model.room->chat) require_safe(line.text);
  }
  if (!model.table) return;
  const std::size_t seats = model.table->seats.size();
  require(model.table->own_seat.value_or(0) < seats && model.table->followed_seat.value_or(0) < seats,
          "seat numbers are in range");
  require(!model.table->result || std::cmp_equal(model.table->result->standings_size(), seats),
          "a result has a standing for each seat");
  for (const client::Seat& seat : model.table->seats) {
    require_safe(seat.name);
    if (seat.board) rules::board_text(*seat.board);
  }
}

/// An honest message, or none, for the input to add its own fields to.
pb::ServerMessage honest_message(std::uint32_t choice, const rules::Game& game) {
  pb::ServerMessage message;
  if (choice == 0) {
    pb::Table& table = *message.mutable_table();
    table.set_serial(1);
    table.set_game_id(std::string(2 * wire::kGameIdBytes, 'a'));
    *table.mutable_ruleset() = wire::to_wire(*game.board().ruleset);
    table.set_own_seat(0);
    table.add_seats()->set_name("Ann");
  } else if (choice < 3) {
    wire::write_own_snapshot(game.board(), 0, game.board().time, *message.mutable_snapshot());
  }
  return message;
}

void fuzz_session(FuzzedDataProvider& input) {
  LinkEvents events;
  std::uint32_t request_id = 0;
  Millis now = 0;
  rules::Game game(modes::built_in().all()[pick(input, modes::built_in().all().size() - 1)], rules::Seed{});
  client::Session session({.name = text::parse_name("Ann")},
                          std::make_unique<ScriptedLink>(events, input.ConsumeBool(), request_id), now);
  session.play(game.board().ruleset->id);
  while (input.remaining_bytes() > 0) {
    session.update(now);
    require_drawable(session);
    const std::uint32_t choice = pick(input, 11);
    if (choice < 4) {
      pb::ServerMessage message = honest_message(choice, game);
      if (choice == 0 || choice == 3) message.set_request_id(std::exchange(request_id, 0));
      const std::string body = input.ConsumeRandomLengthString(200);
      std::string bytes = message.SerializeAsString();
      wire::append_varint(bytes, (choice == 3 ? 1 + pick(input, 17) : message.kind_case()) << 3 | 2);
      wire::append_varint(bytes, body.size());
      std::string frame;
      wire::append_varint(frame, bytes.size() + body.size());
      events.emplace_back(client::Arrived{frame.append(bytes).append(body)});
    } else if (choice < 7) {
      const rules::Action action = rules::kActions[pick(input, 6)];
      session.act(action, now);
      game.apply(action);
    } else if (choice == 7) {
      game.advance_to(now += pick(input, 4000));
    } else if (choice == 8) {
      session.pause(input.ConsumeBool());
    } else if (choice == 9) {
      session.retry();
    } else if (choice == 10) {
      session.join_room("Den");
    } else {
      session.watch("Ann");
    }
  }
}

}  // namespace
}  // namespace tenwide::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  tenwide::fuzz::fuzz_session(input);
  return 0;
}

#include "client/session/session_impl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "client/session/checks.hpp"
#include "common/wire/frame.hpp"

namespace tenwide::client {

void Session::Impl::receive(pb::ServerMessage message) {
  if (model.link.state == LinkState::Failed || !connection.settle(message)) return;
  changed = true;
  model.modes.complete(message);
  if (!check_and_clean(message)) {
    connection.protocol_error(
        fmt::format("a message of kind {} with an impossible value", +message.kind_case()));
  } else if (message.has_refusal() && (message.refusal().fatal() || !connection.online())) {
    const pb::Refusal& refusal = message.refusal();
    connection.fail({.cause = Failure::Cause::Refused,
                     .text = refusal.text(),
                     .code = refusal.code(),
                     .reason = refusal.reason(),
                     .until_ms = refusal.until_ms(),
                     .moving = refusal.moving()});
  } else if (message.has_welcome() && !connection.online()) {
    on_welcome(message.welcome());
  } else if (!message.has_welcome() && connection.online()) {
    dispatch(message);
  } else if (message.kind_case() != pb::ServerMessage::KIND_NOT_SET) {
    connection.protocol_error("a message out of turn");
  }
  if (OwnGame* const game = own_game()) game->sync_clock();
}

void Session::Impl::refuse(pb::ClientMessage::KindCase request, pb::Refusal::Code code,
                           std::string_view text) {
  refusals.add(request, code, text);
  changed = true;
}

void Session::Impl::start(ConnectionState state, const pb::ClientMessage& request) {
  if (!fits_a_frame(request)) return;
  if (model.welcome && !request.has_watch()) model.welcome->clear_resumable();
  activities.start(state, request);
  changed = true;
}

void Session::Impl::query(const pb::ClientMessage& request) {
  if (fits_a_frame(request)) queries.ask(request);
  changed = true;
}

void Session::Impl::send(const pb::ClientMessage& request) {
  if (server_takes(request) && fits_a_frame(request)) activities.current().send(request);
}

bool Session::Impl::server_takes(const pb::ClientMessage& request) {
  if (!needs_room_rules(request) || model.server_has(pb::FEATURE_ROOM_RULES)) return true;
  refuse(request.kind_case(), pb::Refusal::SERVER_TOO_OLD, "this server is too old for that");
  return false;
}

void Session::Impl::request_code(pb::CodeKind kind) {
  codes.ask(kind);
  changed = true;
}

void Session::Impl::act(const pb::ClientMessage& request) {
  community.ask(request);
  changed = true;
}

bool Session::Impl::fits_a_frame(const pb::ClientMessage& request) {
  if (client::fits_a_frame(request)) return true;
  refuse(request.kind_case(), pb::Refusal::FRAME_TOO_LARGE, kTooLongToSend);
  return false;
}

void Session::Impl::on_welcome(const pb::Welcome& welcome) {
  if (welcome.protocol_version() != wire::kProtocolVersion)
    return connection.protocol_error("a welcome in another version of the protocol");
  if (options.code && std::ranges::count(welcome.features(), pb::FEATURE_CODES) == 0)
    return connection.fail({Failure::Cause::Refused, std::string(kNoCodes), pb::Refusal::SERVER_TOO_OLD});
  if (!connection.on_welcome(welcome)) return;
  options.code.reset();  // From now on the secret is enough.
  model.welcome = welcome;
  model.online = welcome.online();
  model.modes = ServerModes(welcome);
  activities.on_welcome(*model.welcome);
  queries.on_welcome();
  codes.send();
  community.on_welcome();
}

void Session::Impl::dispatch(const pb::ServerMessage& message) {
  const std::uint32_t refused = message.refusal().request();
  if (refused == pb::ClientMessage::kPing) return connection.on_ping_refused();
  if (refused == pb::ClientMessage::kPause && own_game() != nullptr) own_game()->on_pause_refused();
  if (message.has_pong()) {
    model.online = message.pong().online();
    connection.on_pong(message.pong().token());
  }
  if (message.has_chat() && model.muted.contains(message.chat().name())) return;
  if (community.on_message(message)) return;
  activities.on_message(message);
  queries.on_message(message);
  codes.on_message(message);
}

}  // namespace tenwide::client

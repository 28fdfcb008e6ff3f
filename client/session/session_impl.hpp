#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "client/session/activity_switcher.hpp"
#include "client/session/code_requests.hpp"
#include "client/session/community.hpp"
#include "client/session/queries.hpp"
#include "client/session/session.hpp"

namespace tenwide::client {

/// Owns the parts of a session, and hands each message to those that it concerns.
class Session::Impl {
 public:
  Impl(SessionOptions wanted, std::unique_ptr<Transport> transport, Millis now)
      : options(std::move(wanted)), connection(options, model.link, model.modes, std::move(transport), now) {}

  OwnGame* own_game() { return activities.current().own_game(); }

  void receive(pb::ServerMessage message);
  /// Refuses a request without sending it.
  void refuse(pb::ClientMessage::KindCase request, pb::Refusal::Code code, std::string_view text);
  void start(ConnectionState state, const pb::ClientMessage& request);
  void query(const pb::ClientMessage& request);
  void send(const pb::ClientMessage& request);
  /// If not, the request is refused here: an older server would close the link on it.
  bool server_takes(const pb::ClientMessage& request);
  void request_code(pb::CodeKind kind);
  void act(const pb::ClientMessage& request);

  SessionOptions options;
  Model model;
  ServerConnection connection;
  InputSender inputs{connection};
  RefusalQueue refusals;
  ActivitySwitcher activities{{options, model.modes, connection, inputs, refusals}, model};
  Queries queries{options, connection, model, refusals};
  CodeRequests codes{connection, model, refusals};
  Community community{connection, model};
  bool changed = true;  // There is something new to draw.

 private:
  bool fits_a_frame(const pb::ClientMessage& request);
  void on_welcome(const pb::Welcome& welcome);
  void dispatch(const pb::ServerMessage& message);
};

}  // namespace tenwide::client

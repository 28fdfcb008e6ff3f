#include "client/session/activity_switcher.hpp"

#include <utility>

namespace tenwide::client {

ActivitySwitcher::ActivitySwitcher(const ActivityServices& services, ActivityView& view)
    : services_(services),
      view_(view),
      current_(std::make_unique<ActivityState>(services, view, state::Idle{}, pb::ClientMessage())) {}

void ActivitySwitcher::start(ConnectionState state, pb::ClientMessage request) {
  if (current_->established()) {
    if (OwnGame* const game = current_->own_game()) game->send_inputs(true);
    current_->hide();
    previous_ = std::move(current_);
  } else {
    // What the server is doing is not known, so there is nothing certain to come back to.
    leave();
  }
  current_ = std::make_unique<ActivityState>(services_, view_, state, std::move(request));
}

void ActivitySwitcher::leave() {
  if (previous_) abandon(*std::exchange(previous_, nullptr));
  if (!current_->is<state::Idle>()) {
    abandon(*current_);
    if (OwnGame* const game = current_->own_game()) game->send_inputs(true);
    send_leave();
  }
  current_ = std::make_unique<ActivityState>(services_, view_, state::Idle{}, pb::ClientMessage());
}

void ActivitySwitcher::remove_chat_of(const std::string& name) {
  current_->remove_chat_of(name);
  if (previous_) previous_->remove_chat_of(name);
}

void ActivitySwitcher::on_welcome(pb::Welcome& welcome) {
  if (previous_) abandon(*std::exchange(previous_, nullptr));
  const bool still_kept = abandoned_ && welcome.has_resumable() &&
                          (abandoned_->place.empty() ? !welcome.resumable().room().empty()
                                                     : welcome.resumable().game_id() == abandoned_->place);
  if (still_kept) {
    // Only the connection that holds a place can give it up.
    pb::ClientMessage request;
    request.mutable_resume()->set_game_id(welcome.resumable().game_id());
    services_.connection.send(std::move(request));
    send_leave();
    welcome.clear_resumable();
  } else {
    abandoned_.reset();
  }
  current_->on_welcome(welcome.has_resumable() ? &welcome.resumable() : nullptr);
  if (!current_->is<state::Idle>() && !current_->is<state::Watching>()) welcome.clear_resumable();
}

void ActivitySwitcher::on_message(const pb::ServerMessage& message) {
  const ServerConnection& connection = services_.connection;
  if (abandoned_ && !connection.pending(abandoned_->leave_request)) abandoned_.reset();
  if (message.has_refusal()) on_refusal(message.refusal(), message.request_id());

  // Whatever comes before the answer is about an earlier activity.
  const bool answered = !connection.pending(current_->request_id());
  if (answered) previous_.reset();
  if (message.has_saving()) {
    current_->on_saving(message.saving());
    if (previous_) previous_->on_saving(message.saving());
  } else if (answered) {
    current_->on_message(message);
  } else if (previous_) {
    previous_->on_message(message);
  }
}

void ActivitySwitcher::abandon(const ActivityState& activity) {
  if (auto place = activity.place()) abandoned_ = AbandonedPlace{std::move(*place)};
}

void ActivitySwitcher::send_leave() {
  pb::ClientMessage request;
  request.mutable_leave();
  const RequestId id = services_.connection.send(std::move(request));
  if (abandoned_) abandoned_->leave_request = id;
}

void ActivitySwitcher::on_refusal(const pb::Refusal& refusal, RequestId id) {
  if (id == 0 || !starts_activity(refusal.request())) return services_.refusals.add(refusal);
  // The player has asked for something else since, and no longer cares.
  if (id != current_->request_id()) return;
  current_->on_refused(refusal);
  if (!previous_) return;
  current_ = std::move(previous_);
  current_->show_in(view_);
}

}  // namespace tenwide::client

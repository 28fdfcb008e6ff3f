#include "client/session/community.hpp"

#include <cstddef>
#include <utility>

#include "common/wire/refusal.hpp"

namespace tenwide::client {

void Community::ask(const pb::ClientMessage& request) {
  model_.act_answer.reset();
  request_ = request;
  id_ = 0;
  send();
}

void Community::on_welcome() {
  model_.rights = model_.welcome->rights();
  model_.mute.reset();
  mute_question_ = 0;
  model_.stops_at.reset();
  pb::Notice motd;
  motd.set_kind(pb::Notice::MOTD);
  motd.set_text(model_.welcome->motd());
  on_notice(motd);
  if (request_ && id_ != 0) refuse(pb::Refusal::TIMED_OUT, "the link dropped before the server answered");
  send();
}

bool Community::on_message(const pb::ServerMessage& message) {
  if (message.has_notice()) on_notice(message.notice());
  if (message.has_rights()) model_.rights = message.rights();
  if (message.refusal().code() == pb::Refusal::MUTED) model_.mute = message.refusal();
  if (message.has_rights() && !model_.rights.muted()) model_.mute.reset();
  if (message.has_joined() || message.has_rights()) mute_question_ = 0;
  if (mute_question_ != 0 && message.request_id() == mute_question_) return true;
  if (message.has_room() || model_.room) ask_about_mute();
  if (!request_ || id_ == 0 || message.request_id() != id_) return false;
  request_.reset();
  model_.act_answer = message;
  return true;
}

std::optional<pb::Notice> Community::take_notice() {
  if (notices_.empty()) return std::nullopt;
  pb::Notice oldest = std::move(notices_.front());
  notices_.pop_front();
  return oldest;
}

void Community::send() {
  if (!request_ || !connection_.online()) return;
  if (!model_.server_has(pb::FEATURE_MODERATION)) return refuse(pb::Refusal::SERVER_TOO_OLD, kNoModeration);
  if (!fits_a_frame(*request_)) return refuse(pb::Refusal::FRAME_TOO_LARGE, kTooLongToSend);
  id_ = connection_.send(*request_);
}

/// Only the refusal of a message has the terms of a mute, and an empty one reaches nobody.
void Community::ask_about_mute() {
  if (!model_.rights.muted() || mute_question_ != 0) return;
  pb::ClientMessage request;
  request.mutable_say();
  mute_question_ = connection_.send(std::move(request));
}

void Community::refuse(pb::Refusal::Code code, std::string_view text) {
  model_.act_answer = wire::refusal_of(request_->kind_case(), code, text);
  request_.reset();
}

void Community::on_notice(const pb::Notice& notice) {
  constexpr std::size_t kMostNotices = 16;
  if (notice.kind() == pb::Notice::MOTD && std::exchange(model_.motd, notice.text()) == notice.text()) return;
  if (notice.kind() == pb::Notice::DRAINING) {
    model_.stops_at = connection_.now() + notice.in_ms();
  } else if (notice.text().empty()) {
    return;
  }
  if (notices_.size() == kMostNotices) notices_.pop_front();
  notices_.push_back(notice);
}

}  // namespace tenwide::client

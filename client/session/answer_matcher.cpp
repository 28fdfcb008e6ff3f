#include "client/session/answer_matcher.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace tenwide::client {
namespace {

/// Whether `message` is of the kind that answers such a request.
bool can_answer(const pb::ServerMessage& message, pb::ClientMessage::KindCase request) {
  using Kind = pb::ClientMessage;
  if (message.has_refusal()) return message.refusal().request() == static_cast<std::uint32_t>(request);
  const bool seated = message.table().has_own_seat();
  switch (request) {
    case Kind::kPlay: return seated && message.table().seats_size() == 1;
    case Kind::kResume: return seated || message.has_joined();
    case Kind::kWatch: return (message.has_table() && !seated) || message.has_waiting();
    case Kind::kCreateRoom:
    case Kind::kJoinRoom: return message.has_joined();
    case Kind::kQuickMatch: return message.has_waiting() || message.has_joined();
    case Kind::kLeave: return message.has_left() && !message.left().removed();
    case Kind::kPing: return message.has_pong();
    case Kind::kGames: return message.has_games();
    case Kind::kRooms: return message.has_rooms();
    case Kind::kTop: return message.has_top();
    case Kind::kReplay: return message.has_replay();
    default: return false;
  }
}

bool always_answered(pb::ClientMessage::KindCase request) {
  using Kind = pb::ClientMessage;
  return starts_activity(request) || request == Kind::kLeave || request == Kind::kPing ||
         request == Kind::kGames || request == Kind::kRooms;
}

bool can_come_unasked(const pb::ServerMessage& message) {
  return message.has_table() || message.has_joined() || message.has_waiting() || message.has_left();
}

}  // namespace

void AnswerMatcher::sent(RequestId id, pb::ClientMessage::KindCase kind) {
  const bool reads_database = kind == pb::ClientMessage::kTop || kind == pb::ClientMessage::kReplay;
  (reads_database ? database_reads_ : in_order_).push_back({id, kind});
}

std::vector<RequestId> AnswerMatcher::match(pb::ServerMessage& message) {
  message.set_request_id(match_database_read(message));
  // A message that the server also sends unasked is no answer while an earlier answer is still to come.
  const auto found = std::ranges::find_if(in_order_, [&](const Entry& request) {
    return can_answer(message, request.kind) || (can_come_unasked(message) && always_answered(request.kind));
  });
  if (found == in_order_.end() || !can_answer(message, found->kind)) return {};

  message.set_request_id(found->id);
  std::vector<RequestId> earlier;
  std::ranges::transform(in_order_.begin(), found, std::back_inserter(earlier), &Entry::id);
  in_order_.erase(in_order_.begin(), std::next(found));
  return earlier;
}

RequestId AnswerMatcher::match_database_read(const pb::ServerMessage& message) {
  // A refusal that needs no database overtakes the reads under way, and so is of the newest request.
  const pb::Refusal::Code code = message.refusal().code();
  const bool newest = message.has_refusal() && code != pb::Refusal::NO_SUCH_REPLAY &&
                      code != pb::Refusal::STORAGE_UNAVAILABLE;
  RequestId id = 0;
  for (const Entry& request : database_reads_) {
    if (can_answer(message, request.kind) && (id == 0 || newest)) id = request.id;
  }
  std::erase_if(database_reads_, [id](const Entry& request) { return request.id == id; });
  return id;
}

}  // namespace tenwide::client

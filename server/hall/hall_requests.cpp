// Charges for each message of a peer, and hands it to the part of the hall that serves it.
#include <algorithm>
#include <utility>

#include "common/wire/frame.hpp"
#include "server/hall/hall_impl.hpp"

namespace tenwide::hall {
namespace {

/// A peer that goes on asking after this many refusals is not listening.
constexpr Rate kExcessRate{.count = 1, .per = kSecond, .burst = 100};

Room& room_of(const Peer& peer) {
  if (peer.room() == nullptr) throw Refused(pb::Refusal::NOT_IN_ROOM, "you are not in a room");
  return *peer.room();
}

}  // namespace

template <typename Work>
bool Hall::Impl::attempt(Peer& peer, const pb::ClientMessage& message, bool quietly, const Work& work) {
  context.serving = {peer.id, message.kind_case(), message.has_inputs() ? 0 : message.id()};
  try {
    work();
  } catch (const Postponed&) {
    context.defer();
  } catch (const Refused& refused) {
    const OpenRequest request = context.defer();
    if (!quietly) send_refusal(peer, request, refused);
    return false;
  }
  return true;
}

void Hall::Impl::receive(PeerId id, const pb::ClientMessage& message) {
  Peer* const peer = context.find_peer(id);
  if (peer == nullptr) return;
  peer->heard_at = context.now;
  attempt(*peer, message, false, [&] {
    if (!peer->welcomed()) return shake_hands(*peer, message);
    charge(*peer, message);
    serve_and_answer(*peer, message);
  });
}

bool Hall::Impl::dispatch(Peer& peer, const pb::ClientMessage& message, bool quietly) {
  return attempt(peer, message, quietly, [&] { serve_and_answer(peer, message); });
}

void Hall::Impl::serve_and_answer(Peer& peer, const pb::ClientMessage& message) {
  if (node && node->takes(peer, message)) {
    context.defer();
    return;
  }
  if (!message.has_inputs()) silent_links_.start();
  const PeerId id = peer.id;
  serve(peer, message);
  if (context.serving.id == 0) return;
  pb::ServerMessage done;
  done.mutable_done();
  context.answer(id, done);
}

void Hall::Impl::send_refusal(Peer& peer, const OpenRequest& request, const Refused& refused) {
  if (refused.fatal()) return activities.kick(peer, refused);
  context.refuse(request, refused);
}

void Hall::Impl::charge(Peer& peer, const pb::ClientMessage& message) const {
  const GameLimits& limits = context.limits;
  if (message.has_inputs()) {
    const Rate rate{.count = limits.inputs_per_second, .burst = limits.input_burst};
    if (peer.inputs.take(rate, context.now, std::max(1, message.inputs().inputs_size()))) return;
    refuse_and_close(pb::Refusal::TOO_FAST, "more than " + std::to_string(rate.count) + " inputs a second");
  }
  const Rate rate{.count = limits.requests_per_second, .burst = limits.request_burst};
  if (peer.requests.take(rate, context.now)) return;
  throw Refused(
      pb::Refusal::TOO_FAST, "more than " + std::to_string(rate.count) + " requests a second",
      peer.excess_requests.take(kExcessRate, context.now) ? Refused::Then::GoOn : Refused::Then::Close);
}

void Hall::Impl::serve(Peer& peer, const pb::ClientMessage& message) {
  using Message = pb::ClientMessage;
  pb::ServerMessage answer;
  switch (message.kind_case()) {
    case Message::KIND_NOT_SET: refuse_and_close(pb::Refusal::MALFORMED, "a message is of no known kind");
    case Message::kHello: refuse_and_close(pb::Refusal::OUT_OF_TURN, "a connection has only one hello");
    case Message::kInputs: return play(peer, message.inputs());
    case Message::kPause:
    case Message::kResign:
    case Message::kPractice:
    case Message::kTarget:
    case Message::kFocus: return serve_at_table(peer, message);
    case Message::kPlay: return activities.play(peer, message.play());
    case Message::kResume: return activities.resume(peer, message.resume());
    case Message::kWatch: return activities.watch(peer, message.watch());
    case Message::kCreateRoom: return activities.create_room(peer, message.create_room());
    case Message::kJoinRoom: return activities.join_room(peer, message.join_room());
    case Message::kQuickMatch: return activities.quick_match(peer, message.quick_match());
    case Message::kTop: return leaderboards.ask(peer, message.top());
    case Message::kReplay: return leaderboards.ask(message.replay());
    case Message::kProfile: return profiles_.ask(peer, message.profile());
    case Message::kBest: return profiles_.ask(peer, message.best());
    case Message::kCode: return code_maker_.ask(peer, message.code());
    case Message::kReady: return room_of(peer).set_ready(peer, message.ready());
    case Message::kStartMatch: return room_of(peer).start(peer);
    case Message::kHoldStart: return room_of(peer).hold_start(peer, message.hold_start().held());
    case Message::kEndMatch: return room_of(peer).end_match(peer);
    case Message::kSetRules: return room_of(peer).set_rules(peer, message.set_rules());
    case Message::kSetMember: return room_of(peer).set_member(peer, message.set_member());
    case Message::kHandOver: return room_of(peer).hand_over(peer, message.hand_over().member());
    case Message::kRemoveMember: return room_of(peer).remove(peer, message.remove_member().member());
    case Message::kAddBot: return room_of(peer).add_bot(peer, message.add_bot());
    case Message::kSay: return room_of(peer).say(peer, message.say());
    case Message::kReport: return moderation_.ask(peer, message.report());
    case Message::kModerate: return moderation_.ask(peer, message.moderate());
    case Message::kPing:
      if (peer.seat) peer.table->answer_inputs(*peer.seat);
      answer.mutable_pong()->set_token(message.ping().token());
      answer.mutable_pong()->set_online(context.cluster->online(context.peers.size()));
      break;
    case Message::kGames:
      *answer.mutable_games() = games(message.games().offset(), wire::kPageSize, peer.takes_rulesets);
      break;
    case Message::kRooms:
      *answer.mutable_rooms() = rooms(message.rooms().offset(), wire::kPageSize, peer.takes_rulesets);
      break;
    case Message::kLeave:
      activities.leave(peer);
      answer.mutable_left();
      break;
  }
  context.answer(peer.id, std::move(answer));
}

void Hall::Impl::play(const Peer& peer, const pb::Inputs& inputs) {
  for (const pb::Input& input : inputs.inputs()) {
    if (!pb::Action_IsValid(input.action()))
      refuse_and_close(pb::Refusal::MALFORMED, "an input has no known action");
  }
  context.metrics.inputs += inputs.inputs_size();
  if (peer.seat) peer.table->play(*peer.seat, inputs);
}

void Hall::Impl::serve_at_table(Peer& peer, const pb::ClientMessage& message) {
  Table* const table = peer.table;
  if (table != nullptr && message.has_focus() && message.focus().seat() < table->seats().size()) {
    peer.focus = message.focus().seat();
  }
  if (!peer.seat) return;
  if (message.has_target()) table->choose_target(*peer.seat, message.target().seat());
  if (message.has_resign()) table->resign(*peer.seat);
  if (message.has_practice() && table->solo()) table->mark_practice();
  if (message.has_pause() && table->pausable()) {
    table->set_paused(message.pause().paused());
  } else if (message.pause().paused()) {
    throw Refused(pb::Refusal::CANNOT_PAUSE, "this game cannot be paused");
  }
}

}  // namespace tenwide::hall

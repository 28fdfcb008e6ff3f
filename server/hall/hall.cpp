#include "server/hall/hall.hpp"

#include <algorithm>
#include <exception>
#include <functional>
#include <utility>

#include "common/wire/frame.hpp"
#include "server/hall/activities.hpp"
#include "server/hall/cluster/cluster_node.hpp"
#include "server/hall/code_maker.hpp"
#include "server/hall/handshake.hpp"
#include "server/hall/moderation.hpp"
#include "server/hall/profiles.hpp"
#include "server/hall/rights.hpp"
#include "server/hall/silent_links.hpp"
#include "server/hall/welcome.hpp"

namespace tenwide::hall {
namespace {

constexpr std::size_t kMostEarlyMessages = 16;
constexpr Millis kSweepInterval = 5 * kSecond;
/// A peer that goes on asking after this many refusals is not listening.
constexpr Rate kExcessRate{.count = 1, .per = kSecond, .burst = 100};

Room& room_of(const Peer& peer) {
  if (peer.room() == nullptr) throw Refused(pb::Refusal::NOT_IN_ROOM, "you are not in a room");
  return *peer.room();
}

}  // namespace

/// Owns the parts of the hall, and hands each message and event to the right one.
class Hall::Impl {
 public:
  Impl(Host& host, const GameLimits& limits, std::string name, const modes::Catalogue& modes,
       NodeHost* node_host)
      : guest_host(node_host != nullptr ? std::make_unique<GuestHost>(host, *node_host) : nullptr),
        context{.host = guest_host ? *guest_host : host,
                .cluster = &single_server,
                .limits = limits,
                .modes = modes,
                .settings = {.server_name = std::move(name)}} {
    if (node_host != nullptr) {
      context.cluster = &node.emplace(HallParts{
          context, *node_host, *guest_host, leaderboards, results, tables, solo_games, lobby, activities,
          moderation_, std::bind_front(&Impl::receive, this), std::bind_front(&Impl::dispatch, this),
          [this](const store::Claimed& claimed) { admit(claimed); }});
    }
    for (const rules::SharedRuleset& ruleset : modes.all()) {
      context.metrics.tables_by_mode[ruleset->id.key] = 0;
      context.metrics.games_started_by_mode[ruleset->id.key] = 0;
    }
  }
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() { context.ended.clear(); }

  /// Every call from the host starts here, when nothing that has ended can still be in use.
  Impl& at(Millis now) {
    context.now = now;
    context.serving = {};
    context.ended.clear();
    return *this;
  }

  void add_peer(PeerId id, Origin origin) {
    context.peers[id] = {
        .id = id, .origin = std::move(origin), .connected_at = context.now, .heard_at = context.now};
    sweep_timer_.set_if_idle(context.now + kSweepInterval);
  }

  void receive(PeerId id, const pb::ClientMessage& message) {
    Peer* const peer = context.find_peer(id);
    if (peer == nullptr) return;
    peer->heard_at = context.now;
    attempt(*peer, message, false, [&] {
      if (!peer->welcomed()) return shake_hands(*peer, message);
      charge(*peer, message);
      serve_and_answer(*peer, message);
    });
  }

  /// For a message that has been charged for already. Returns false if it is refused, which with `quietly`
  /// the peer is not told.
  bool dispatch(Peer& peer, const pb::ClientMessage& message, bool quietly) {
    return attempt(peer, message, quietly, [&] { serve_and_answer(peer, message); });
  }

  void take(const store::Claimed& claimed) { node ? node->complete(claimed) : admit(claimed); }
  void admit(const store::Claimed& claimed) {
    const auto claim = handshake_.take_answer(claimed);
    Peer* const peer = claim ? context.find_peer(claim->peer) : nullptr;
    if (peer == nullptr) return;
    const auto early = std::move(std::get<state::Claiming>(peer->state).early);
    try {
      handshake_.admit(*peer, *claim, claimed);
    } catch (const Refused& refused) {
      return send_refusal(*peer, {peer->id, pb::ClientMessage::kHello}, refused);
    }
    welcome(*peer, claimed);
    const PeerId id = peer->id;
    for (const pb::ClientMessage& message : early) receive(id, message);
  }
  void take(const store::CodeMade& answer) { code_maker_.answered(answer); }
  void take(const store::Checkpointed& answer) { checkpoints.answered(answer); }
  void take(const store::Recorded& answer) { results.answered(answer); }
  void take(const store::ResultFound& answer) { results.answered(answer); }
  void take(const store::TopFound& answer) { leaderboards.answered(answer); }
  void take(const store::ReplayFound& answer) { leaderboards.answered(answer); }
  void take(const store::BestFound& answer) { profiles_.answered(answer); }
  void take(const store::ProfileFound& answer) { profiles_.answered(answer); }
  void take(const store::CommunityState& community) { moderation_.enforce(community); }
  void take(const store::ActDone& answer) { moderation_.answered(answer); }
  void take(const store::Order& order) { moderation_.obey(order); }
  void take(const store::PlaceTaken& answer) { node.value().answered(answer); }
  void take(const store::NodeFound& answer) { node.value().answered(answer); }
  void take(const store::Abandoned& answer) { node.value().answered(answer); }
  void take(const store::Health& health) { context.metrics.storage_failing = health.failing; }
  void take(const store::AdminChanges& changes) {
    if (node) node->doubt_claims();
    results.erase_names(changes.erased_keys, [&] { moderation_.enforce(changes); });
    leaderboards.everything_changed();
  }

  void configure(const GameLimits& limits, const HallSettings& settings) {
    context.limits = limits;
    const HallSettings before = std::exchange(context.settings, settings);
    if (settings.is_private && !before.is_private)
      activities.kick_if([](const Peer& peer) { return peer.welcomed() && !peer.name; },
                         invitation_required());
    if (settings.motd != before.motd) announcer.tell_motd();
    announcer.tell_rights();
  }

  [[nodiscard]] pb::Games games(std::size_t offset, std::size_t most, bool every_mode) {
    return node ? node->directory().games(offset, most, every_mode) : tables.list(offset, most, every_mode);
  }
  [[nodiscard]] pb::Rooms rooms(std::size_t offset, std::size_t most, bool every_mode) {
    return node ? node->directory().rooms(offset, most, every_mode) : lobby.list(offset, most, every_mode);
  }

  Cluster single_server;
  std::unique_ptr<GuestHost> guest_host;
  Context context;
  Leaderboards leaderboards{context};
  ResultSaver results{context, leaderboards};
  Tables tables{context, results};
  Checkpoints checkpoints{context, tables};
  SoloGames solo_games{context, tables, checkpoints};
  Lobby lobby{context, tables, results};
  Activities activities{context, leaderboards, results, tables, solo_games, lobby};
  Announcer announcer{context};
  std::optional<ClusterNode> node;

 private:
  template <typename Work>
  bool attempt(Peer& peer, const pb::ClientMessage& message, bool quietly, const Work& work) {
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

  void serve_and_answer(Peer& peer, const pb::ClientMessage& message) {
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

  void send_refusal(Peer& peer, const OpenRequest& request, const Refused& refused) {
    if (refused.fatal()) return activities.kick(peer, refused);
    context.refuse(request, refused);
  }

  void shake_hands(Peer& peer, const pb::ClientMessage& message) {
    if (auto* const claiming = std::get_if<state::Claiming>(&peer.state)) {
      if (claiming->early.size() == kMostEarlyMessages)
        refuse_and_close(pb::Refusal::OUT_OF_TURN, "wait for the welcome");
      return claiming->early.push_back(message);
    }
    if (!message.has_hello()) refuse_and_close(pb::Refusal::OUT_OF_TURN, "the first message must be a hello");
    handshake_.greet(peer, message.hello());
    if (peer.welcomed()) welcome(peer);
  }

  void welcome(Peer& peer, const store::Claimed& claimed = {}) {
    peer.told_rights = rights_of(context, peer);
    const auto place = peer.name ? activities.resumable(peer.name->key) : std::nullopt;
    context.send(peer.id, welcome_for(context, peer, claimed, place ? place : claimed.place.resumable));
    announcer.tell_drain(peer);
  }

  void charge(Peer& peer, const pb::ClientMessage& message) const {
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

  void serve(Peer& peer, const pb::ClientMessage& message) {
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

  void play(const Peer& peer, const pb::Inputs& inputs) {
    for (const pb::Input& input : inputs.inputs()) {
      if (!pb::Action_IsValid(input.action()))
        refuse_and_close(pb::Refusal::MALFORMED, "an input has no known action");
    }
    context.metrics.inputs += inputs.inputs_size();
    if (peer.seat) peer.table->play(*peer.seat, inputs);
  }

  /// These can cross the end of a game on the wire, so with no table or no seat they just do nothing.
  static void serve_at_table(Peer& peer, const pb::ClientMessage& message) {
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

  void sweep() {
    const Millis idle_since = context.now - context.limits.idle_seconds * kSecond;
    activities.kick_if(
        [&](const Peer& peer) { return !peer.guest && peer.heard_at <= idle_since; },
        fatal(pb::Refusal::TIMED_OUT,
              "nothing was sent for " + std::to_string(context.limits.idle_seconds) + " seconds"));
    if (!context.community.mutes.empty()) announcer.tell_rights();
    handshake_.sweep();
    if (!context.peers.empty()) sweep_timer_.set(context.now + kSweepInterval);
  }

  Handshake handshake_{context};
  CodeMaker code_maker_{context};
  Profiles profiles_{context};
  Drain drain_{context, tables, lobby, announcer};
  Moderation moderation_{context, activities, lobby, announcer, drain_};
  SilentLinks silent_links_{context, activities};
  Timer sweep_timer_{context.timers, [this] { sweep(); }};
};

Hall::Hall(Host& host, const GameLimits& limits, std::string server_name, const modes::Catalogue& modes,
           NodeHost* node)
    : impl_(std::make_unique<Impl>(host, limits, std::move(server_name), modes, node)) {}

Hall::~Hall() = default;

void Hall::configure(const GameLimits& limits, const HallSettings& settings, Millis now) {
  impl_->at(now).configure(limits, settings);
}

bool Hall::restore(const store::Progress& game, Millis now) {
  return impl_->at(now).solo_games.restore(game);
}

void Hall::connected(PeerId peer, Origin origin, Millis now) {
  impl_->at(now).add_peer(peer, std::move(origin));
}

void Hall::received(PeerId peer, const pb::ClientMessage& message, Millis now) {
  impl_->at(now).receive(peer, message);
}

void Hall::disconnected(PeerId peer, Millis now) {
  if (Peer* const gone = impl_->at(now).context.find_peer(peer)) impl_->activities.forget(*gone);
}

void Hall::store_answered(const store::StoreResponse& response, Millis now) {
  std::visit([&](const auto& answer) { impl_->at(now).take(answer); }, response);
}

void Hall::bot_answered(std::uint64_t request_id, std::span<const rules::Action> actions, Millis now) {
  impl_->at(now).lobby.bot_answered(request_id, actions);
}

void Hall::nodes_seen(const store::NodesSeen& seen, Millis now) {
  impl_->at(now).node.value().nodes_seen(seen);
}

void Hall::from_host(const pb::ToEntry& message, Millis now) {
  impl_->at(now).node.value().from_host(message);
}

void Hall::host_lost(store::NodeId node, Millis now) {
  impl_->at(now).node.value().host_lost(node);
}

void Hall::from_entry(LinkId link, const pb::ToHost& message, Millis now) {
  impl_->at(now).node.value().from_entry(link, message);
}

void Hall::entry_lost(LinkId link, Millis now) {
  impl_->at(now).node.value().entry_lost(link);
}

std::optional<Millis> Hall::next_deadline() const {
  return impl_->context.timers.next();
}

void Hall::advance(Millis now, std::size_t most) {
  while (most > 0 && impl_->at(now).context.timers.fire_next(now)) --most;
}

void Hall::shut_down(Millis now) {
  std::exception_ptr fault;
  try {
    advance(now);
    if (impl_->node) impl_->node->shut_down();
    impl_->activities.kick_if([](const Peer&) { return true; }, shutting_down());
  } catch (const std::exception&) {
    fault = std::current_exception();
  }
  impl_->results.store_all();
  impl_->checkpoints.store_all();
  if (fault) std::rethrow_exception(fault);
}

pb::Games Hall::live_games(std::size_t offset, std::size_t most) const {
  return impl_->games(offset, most, true);
}

pb::Rooms Hall::live_rooms(std::size_t offset, std::size_t most) const {
  return impl_->rooms(offset, most, true);
}

std::optional<store::GameSummary> Hall::live_game(const std::string& game_id) const {
  const Table* const table = impl_->tables.find_game(game_id);
  if (table == nullptr) return impl_->node ? impl_->node->directory().game(game_id) : std::nullopt;
  return store::GameSummary{.mode = table->setup().ruleset->id,
                            .result = table->result(),
                            .practice = table->practice(),
                            .room = table->setup().listed ? table->setup().room : "",
                            .paused = table->paused(),
                            .watchers = table->watchers()};
}

bool Hall::bans(const ip::IpAddress& address) const {
  return address_ban(impl_->context, address) != nullptr;
}

HallStatus Hall::status() const {
  const Context& context = impl_->context;
  return {.server_name = context.settings.server_name,
          .motd = context.settings.motd,
          .announcement = impl_->announcer.latest(),
          .is_private = context.settings.is_private,
          .draining = context.drain_ends_at.has_value(),
          .storage_failing = context.metrics.storage_failing,
          .full = !impl_->results.has_capacity()};
}

std::span<const pb::Season> Hall::seasons() const {
  return impl_->context.community.seasons;
}

Metrics Hall::metrics() const {
  Metrics metrics = impl_->context.metrics;
  metrics.peers = impl_->context.peers.size();
  if (impl_->node) metrics.peers -= metrics.cluster.emplace(impl_->node->metrics()).guests;
  metrics.tables = impl_->tables.by_serial().size();
  metrics.rooms = impl_->lobby.size();
  metrics.waiting_games = impl_->solo_games.waiting();
  metrics.unsaved_results = impl_->results.unsaved();
  metrics.draining = impl_->context.drain_ends_at.has_value();
  return metrics;
}

}  // namespace tenwide::hall

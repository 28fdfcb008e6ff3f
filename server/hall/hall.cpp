#include "server/hall/hall.hpp"

#include <exception>
#include <functional>
#include <utility>

#include "server/hall/hall_impl.hpp"
#include "server/hall/rights.hpp"

namespace tenwide::hall {

Hall::Impl::Impl(Host& host, const GameLimits& limits, std::string name, const modes::Catalogue& modes,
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

void Hall::Impl::configure(const GameLimits& limits, const HallSettings& settings) {
  context.limits = limits;
  const HallSettings before = std::exchange(context.settings, settings);
  if (settings.is_private && !before.is_private)
    activities.kick_if([](const Peer& peer) { return peer.welcomed() && !peer.name; }, invitation_required());
  if (settings.motd != before.motd) announcer.tell_motd();
  announcer.tell_rights();
}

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
    const Refused refusal = impl_->node ? impl_->node->shut_down() : shutting_down();
    impl_->activities.kick_if([](const Peer&) { return true; }, refusal);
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

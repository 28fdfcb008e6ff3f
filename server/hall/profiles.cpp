#include "server/hall/profiles.hpp"

#include <algorithm>
#include <utility>

#include "common/wire/frame.hpp"
#include "server/hall/leaderboards.hpp"

namespace tenwide::hall {

void Profiles::ask(const Peer& peer, const pb::ProfileRequest& request) {
  const text::Name name = request.name().empty() ? name_of(peer) : checked_name(request.name());
  const bool own = peer.name && peer.name->key == name.key;
  store::FindProfile find{
      .player = own ? peer.own_keys() : store::PlayerKeys{name.key},
      .with_unlisted = own,
      .before = request.before(),
      .limit = request.limit() == 0 ? wire::kDefaultHistoryRows : std::min(request.limit(), wire::kPageSize)};
  if (const pb::ModeId& mode = request.mode_id(); !mode.key().empty()) {
    find.mode = {context_.checked_mode(peer, rules::ModeId{mode.key(), mode.revision()})->id.key,
                 mode.revision()};
  }
  find.request_id = open_read();
  context_.host.ask_store(std::move(find));
}

void Profiles::ask(const Peer& peer, const pb::BestRequest& request) {
  static_cast<void>(name_of(peer));
  const rules::SharedRuleset mode =
      context_.checked_mode(peer, rules::ModeId{request.mode_id().key(), request.mode_id().revision()});
  context_.host.ask_store(store::FindBest{open_read(), peer.own_keys(), mode->id, peer.bot});
}

void Profiles::answered(const store::ProfileFound& found) {
  const auto request = close_read(found.request_id, found.unavailable);
  if (!request) return;
  if (!found.profile)
    return context_.refuse(*request, pb::Refusal::NO_SUCH_PLAYER, "this server has no player with that name");
  pb::ServerMessage message;
  *message.mutable_profile() = *found.profile;
  context_.answer(*request, std::move(message));
}

void Profiles::answered(const store::BestFound& found) {
  const auto request = close_read(found.request_id, !found.best);
  if (!request) return;
  pb::ServerMessage message;
  *message.mutable_best() = *found.best;
  context_.answer(*request, std::move(message));
}

store::RequestId Profiles::open_read() {
  // Fewer than for leaderboards, since each is larger, and results wait behind them.
  constexpr std::size_t kMostOpenProfiles = 2000;
  if (reads_.size() >= kMostOpenProfiles) throw Refused(pb::Refusal::STORAGE_UNAVAILABLE, kCannotRead);
  reads_[++context_.last_request_id] = context_.defer();
  return context_.last_request_id;
}

std::optional<OpenRequest> Profiles::close_read(store::RequestId id, bool failed) {
  const auto read = reads_.extract(id);
  if (read.empty()) return std::nullopt;
  if (!failed) return read.mapped();
  context_.refuse(read.mapped(), pb::Refusal::STORAGE_UNAVAILABLE, kCannotRead);
  return std::nullopt;
}

}  // namespace tenwide::hall

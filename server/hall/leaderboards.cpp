#include "server/hall/leaderboards.hpp"

#include <algorithm>
#include <utility>

#include "common/replay/playback.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/seasons.hpp"
#include "common/wire/values.hpp"

namespace tenwide::hall {
namespace {

constexpr Millis kRefreshInterval = 250;
constexpr std::uint32_t kReplayPartBytes = 256 << 10;
/// Bounds the memory that parts on their way from the store can take.
constexpr std::size_t kMostOpenDownloads = 256;
constexpr const char* kNoReplay = "this server has no replay of a game with that id";

std::optional<store::TopPage> page_asked_for(const Peer& peer, const pb::TopRequest& request) {
  if (!peer.takes_profiles || request.limit() == 0) return std::nullopt;
  return store::TopPage{.limit = std::min(request.limit(), wire::kPageSize),
                        .offset = request.own_page() ? std::nullopt : std::optional(request.offset()),
                        .asker = peer.own_keys()};
}

std::string checked_season(const Context& context, const Peer& peer, const std::string& typed) {
  if (!peer.takes_seasons || typed.empty()) return "";
  const std::vector<pb::Season>& seasons = context.community.seasons;
  const auto name = text::parse_name(typed);
  if (!name || (name->key != wire::kAllTime && wire::find_season(seasons, typed) == nullptr))
    throw Refused(pb::Refusal::NO_SUCH_SEASON, std::string(wire::why_no_season(seasons)));
  return name->shown;
}

}  // namespace

Leaderboards::Leaderboards(Context& context)
    : context_(context), refresh_timer_(context.timers, [this] { refresh(); }) {}

void Leaderboards::ask(const Peer& peer, const pb::TopRequest& request) {
  if (!pb::View_IsValid(request.view())) {
    throw Refused(pb::Refusal::MALFORMED, "this server does not have that view");
  }
  const text::Name player = request.player().empty() ? text::Name{} : checked_name(request.player());
  const Page page{{context_.checked_mode(peer, wire::read_mode(request)), request.view(), player.key},
                  player.shown,
                  checked_season(context_, peer, request.season())};
  if (top_reads_.size() >= kMostOpenReads) throw Refused(pb::Refusal::STORAGE_UNAVAILABLE, kCannotRead);
  unfollow(peer.id);
  auto part = page_asked_for(peer, request);
  if (request.follow() && !part) {
    followed_[page].peers.insert(peer.id);
    page_of_[peer.id] = page;
  }
  ask_store(page, context_.defer(), std::move(part));
}

void Leaderboards::ask(const pb::ReplayRequest& request) {
  if (!wire::is_game_id(request.game_id())) throw Refused(pb::Refusal::NO_SUCH_REPLAY, kNoReplay);
  if (downloads_.size() >= kMostOpenDownloads) throw Refused(pb::Refusal::STORAGE_UNAVAILABLE, kCannotRead);
  downloads_[++context_.last_request_id] = context_.defer();
  context_.host.ask_store(
      store::FindReplay{context_.last_request_id, request.game_id(), request.offset(), kReplayPartBytes});
}

void Leaderboards::answered(const store::TopFound& found) {
  const auto read = top_reads_.extract(found.request_id);
  if (read.empty()) return;
  const auto& [page, request] = read.mapped();
  if (!found.top) {
    if (request) context_.refuse(*request, pb::Refusal::STORAGE_UNAVAILABLE, kCannotRead);
    return mark_stale(page);
  }
  pb::ServerMessage message;
  pb::Top& top = *message.mutable_top() = *found.top;
  wire::write_mode(*page.query.ruleset, top);
  top.set_view(page.query.view);
  top.set_player(page.player);
  top.set_season(page.season);
  const Frames frames = frames_of(message);
  if (request) context_.answer(*request, message);
  if (top.limit() > 0) return;

  const auto followers = followed_.find(page);
  if (followers == followed_.end() || std::exchange(followers->second.shown, *frames) == *frames) return;
  for (const PeerId follower : followers->second.peers) {
    if (!request || follower != request->peer) context_.host.send(follower, frames, Slot::Top);
  }
}

void Leaderboards::answered(const store::ReplayFound& found) {
  const auto download = downloads_.extract(found.request_id);
  if (download.empty()) return;
  const OpenRequest& request = download.mapped();
  if (found.outcome == store::ReplayFound::Outcome::Missing) {
    context_.refuse(request, pb::Refusal::NO_SUCH_REPLAY, kNoReplay);
  } else if (found.outcome == store::ReplayFound::Outcome::Unavailable) {
    context_.refuse(request, pb::Refusal::STORAGE_UNAVAILABLE, kCannotRead);
  } else {
    pb::ServerMessage message;
    *message.mutable_replay() = found.part;
    context_.answer(request, std::move(message));
  }
}

void Leaderboards::result_stored(const pb::Replay& replay) {
  ++results_;
  if (followed_.empty()) return;
  std::vector<std::string> keys{""};
  for (const pb::ReplaySeat& seat : replay.seats()) {
    if (const auto name = text::parse_name(seat.standing().name())) keys.push_back(name->key);
  }
  const rules::SharedRuleset ruleset = replay::ruleset_of(replay).value();
  for (const pb::View view : {pb::VIEW_GAMES, pb::VIEW_PLAYERS, pb::VIEW_BOTS}) {
    for (const std::string& key : keys) {
      const store::TopQuery query{ruleset, view, key};
      for (auto page = followed_.lower_bound({query}); page != followed_.end() && page->first.query == query;
           ++page) {
        mark_stale(page->first);
      }
    }
  }
}

void Leaderboards::results_stored_elsewhere() {
  // There is no telling which pages they are on, so many pages are read less often.
  constexpr Millis kPauseForEachPage = 10;
  if (followed_.empty()) return;
  refresh_timer_.set_if_idle(
      std::max(context_.now, refreshed_at_ + std::ssize(followed_) * kPauseForEachPage));
  everything_changed();
}

void Leaderboards::everything_changed() {
  for (const auto& [page, followers] : followed_) mark_stale(page);
}

void Leaderboards::unfollow(PeerId peer) {
  const auto page = page_of_.extract(peer);
  if (page.empty()) return;
  const auto followers = followed_.find(page.mapped());
  followers->second.peers.erase(peer);
  if (followers->second.peers.empty()) followed_.erase(followers);
}

void Leaderboards::ask_store(const Page& page, const std::optional<OpenRequest>& request,
                             std::optional<store::TopPage> part) {
  top_reads_[++context_.last_request_id] = {page, request};
  store::FindTop find{context_.last_request_id, page.query, std::move(part)};
  if (const pb::Season* season = wire::find_season(context_.community.seasons, page.season))
    find.query.season = season->name();
  context_.host.ask_store(std::move(find));
}

void Leaderboards::mark_stale(const Page& page) {
  stale_.insert(page);
  refresh_timer_.set_if_idle(context_.now + kRefreshInterval);
}

void Leaderboards::refresh() {
  refreshed_at_ = context_.now;
  for (const Page& page : std::exchange(stale_, {})) {
    if (!followed_.contains(page)) continue;
    if (top_reads_.size() < kMostOpenReads) {
      ask_store(page, std::nullopt);
    } else {
      mark_stale(page);
    }
  }
}

}  // namespace tenwide::hall

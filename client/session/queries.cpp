#include "client/session/queries.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "client/session/community.hpp"
#include "client/session/own_names.hpp"
#include "common/wire/seasons.hpp"

namespace tenwide::client {
namespace {

std::string key_of_name(std::string_view name) {
  return text::parse_name(name).value_or(text::Name{}).key;
}

bool same_season(const pb::Top& top, const pb::TopRequest& request) {
  return wire::season_key(top.season()) == wire::season_key(request.season());
}

}  // namespace

void Queries::ask(const pb::ClientMessage& request) {
  // A list that is refreshed more often than the server answers must still arrive.
  if (is_open(request) && (request.has_games() || request.has_rooms() || request.has_moderate())) return;
  clear_other_list(request);
  if (request.has_replay() && request.replay().offset() == 0)
    model_.download = Download{.game_id = request.replay().game_id()};
  open_[request.kind_case()] = {request};
  drop_unknown_to_server();
  if (const auto open = open_.find(request.kind_case()); open != open_.end()) send(open->second);
}

void Queries::on_welcome() {
  drop_unknown_to_server();
  for (auto& [kind, query] : open_) send(query);
}

void Queries::on_message(const pb::ServerMessage& message) {
  const RequestId id = message.request_id();
  if (message.has_top()) on_top(message.top(), id);
  if (message.has_replay()) on_replay_part(message.replay());
  if (message.has_games() && finish(id)) model_.games = message.games();
  if (message.has_rooms() && finish(id)) model_.rooms = message.rooms();
  if (message.has_profile() && finish(id)) model_.profile = message.profile();
  if (message.has_best() && finish(id)) model_.best = message.best();
  if (message.has_moderated() && finish(id)) model_.listed = message.moderated();
  if (message.has_refusal() && finish(id) && message.refusal().request() == pb::ClientMessage::kReplay)
    model_.download.reset();
}

bool Queries::is_open(const pb::ClientMessage& request) const {
  const auto open = open_.find(request.kind_case());
  return open != open_.end() && open->second.request.SerializeAsString() == request.SerializeAsString();
}

void Queries::clear_other_list(const pb::ClientMessage& request) {
  if (request.has_top() && model_.top &&
      (!model_.modes.same_mode(model_.top->mode_id(), request.top().mode_id()) ||
       model_.top->view() != request.top().view() || model_.top->player() != request.top().player() ||
       model_.top->limit() != request.top().limit() || model_.top->offset() != request.top().offset() ||
       !same_season(*model_.top, request.top()) || request.top().own_page())) {
    model_.top.reset();
  }
  if (request.has_profile()) model_.profile.reset();
  if (request.has_best()) model_.best.reset();
  if (request.has_games() && model_.games && model_.games->offset() != request.games().offset())
    model_.games.reset();
  if (request.has_rooms() && model_.rooms && model_.rooms->offset() != request.rooms().offset())
    model_.rooms.reset();
  if (request.has_moderate() && model_.listed &&
      (model_.listed->act() != request.moderate().act() ||
       model_.listed->offset() != request.moderate().offset()))
    model_.listed.reset();
}

void Queries::drop_unknown_to_server() {
  if (!connection_.online()) return;
  if (!model_.server_has(pb::FEATURE_MODERATION) && open_.erase(pb::ClientMessage::kModerate) > 0)
    refusals_.add(pb::ClientMessage::kModerate, pb::Refusal::SERVER_TOO_OLD, kNoModeration);
  const auto top = open_.find(pb::ClientMessage::kTop);
  if (top != open_.end() && !top->second.request.top().season().empty() &&
      !model_.server_has(pb::FEATURE_SEASONS)) {
    open_.erase(top);
    refusals_.add(pb::ClientMessage::kTop, pb::Refusal::SERVER_TOO_OLD,
                  "this server is too old for that: it has no seasons");
  }
  if (model_.server_has(pb::FEATURE_PROFILES)) return;
  std::erase_if(open_, [this](const auto& open) {
    const auto& [kind, query] = open;
    if (!needs_profiles(query.request)) return false;
    if (kind != pb::ClientMessage::kBest) {
      refusals_.add(kind, pb::Refusal::SERVER_TOO_OLD,
                    "this server is too old for that: it has no profiles, and only a top 8");
    }
    return true;
  });
}

void Queries::send(Entry& query) {
  if (options_.name && query.request.top().limit() == 0 &&
      key_of_name(query.request.top().player()) == options_.name->key) {
    // They are answered in order, so these lists are in when the player's own comes.
    for (const text::Name& name : options_.other_names) {
      pb::ClientMessage other = query.request;
      other.mutable_top()->set_player(name.shown);
      other.mutable_top()->set_follow(false);
      connection_.send(std::move(other));
    }
  }
  query.id = connection_.send(query.request);
}

bool Queries::finish(RequestId id) {
  return std::erase_if(open_, [id](const auto& open) { return open.second.id == id; }) > 0;
}

/// A followed top 8 also comes unasked, so a top 8 is known by what it is of, not by an id.
void Queries::on_top(const pb::Top& top, RequestId id) {
  if (top.limit() > 0) {
    if (finish(id)) model_.top = top;
    return;
  }
  const std::string player = key_of_name(top.player());
  if (std::ranges::count(options_.other_names, player, &text::Name::key) > 0) other_names_tops_[player] = top;
  const auto open = open_.find(pb::ClientMessage::kTop);
  if (open == open_.end()) return;
  const pb::TopRequest& request = open->second.request.top();
  const bool wanted = request.limit() == 0 && model_.modes.same_mode(top.mode_id(), request.mode_id()) &&
                      player == key_of_name(request.player()) && same_season(top, request) &&
                      (top.view() == request.view() || !request.player().empty());
  if (!wanted) return;
  const bool own = options_.name && player == options_.name->key && !other_names_tops_.empty();
  const rules::Ranking ranking = model_.modes.ruleset_of(top.mode_id())->ranking;
  model_.top = own ? merged_top(ranking, top, other_names_tops_) : top;
  for (pb::Top::Entry& entry : *model_.top->mutable_entries()) {
    if (ranking != rules::Ranking::Rating) entry.clear_provisional();
  }
  if (!request.follow()) open_.erase(open);
}

void Queries::on_replay_part(const pb::ReplayPart& part) {
  auto& download = model_.download;
  if (!download || download->game_id != part.game_id() || download->bytes.size() != part.offset()) return;
  if (part.offset() > 0 && part.total() != download->total)
    return connection_.protocol_error("a replay whose size changes");
  download->total = part.total();
  download->bytes += part.data();
  download->done = download->bytes.size() == download->total;
  open_.erase(pb::ClientMessage::kReplay);
  if (download->done) return;
  pb::ClientMessage request;
  request.mutable_replay()->set_game_id(part.game_id());
  request.mutable_replay()->set_offset(static_cast<std::uint32_t>(download->bytes.size()));
  ask(request);
}

}  // namespace tenwide::client

#include "server/web/api.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <utility>

#include "common/base/ascii.hpp"
#include "common/modes/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/json.hpp"
#include "common/wire/seasons.hpp"
#include "common/wire/values.hpp"
#include "server/web/api_json.hpp"

namespace tenwide::web {
namespace {

constexpr std::string_view kJson = "application/json";
constexpr std::uint32_t kReplayBytesInOnePart = 64 << 10;
constexpr std::size_t kMostOpenQuestions = 1024;

Response json_response(const std::string& json) {
  return {.type = kJson, .body = json + "\n"};
}

Response store_unavailable() {
  return json_error(503, "the server cannot read its database just now; try again soon");
}

Response no_such_game() {
  return json_error(404, "this server has no game with that id");
}

Response no_such_replay() {
  return json_error(404, "this server has no replay of a game with that id");
}

/// Nothing if it is not a whole number.
template <typename Count>
std::optional<Count> parse_count(const std::string& digits, Count if_empty) {
  if (digits.empty()) return if_empty;
  const char* const end = digits.data() + digits.size();
  Count count = 0;
  const auto parsed = std::from_chars(digits.data(), end, count);
  return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(count) : std::nullopt;
}

std::optional<std::uint32_t> parse_limit(const std::string& digits, std::uint32_t if_empty) {
  const auto limit = parse_count(digits, if_empty);
  return limit && *limit > 0 && *limit <= wire::kPageSize ? limit : std::nullopt;
}

Response bad_limit() {
  return json_error(400, fmt::format("limit must be a whole number from 1 to {}", wire::kPageSize));
}

Response bad_offset() {
  return json_error(400, "offset must be a whole number");
}

/// With no key for an empty text. Nothing if the server has no such mode.
std::optional<rules::ModeId> parse_known_mode(const std::string& typed) {
  const auto id = typed.empty() ? rules::ModeId{} : rules::parse_mode_id(typed);
  return id && modes::built_in().find(*id) ? id : std::nullopt;
}

Response bad_mode(const std::string& typed) {
  const modes::Catalogue& catalogue = modes::built_in();
  const auto id = rules::parse_mode_id(typed);
  if (id && catalogue.find({id->key})) return json_error(400, catalogue.why_missing(*id));
  return json_error(400, "mode must be " + modes::keys_of(catalogue.current(), "or"));
}

/// The part of a list that `offset` and `limit` ask for.
template <typename Fetch, typename ToJson>
Response list_page(Query query, const Fetch& fetch, const ToJson& to_json) {
  const auto offset = parse_count<std::uint32_t>(query["offset"], 0);
  if (!offset) return bad_offset();
  const auto limit = parse_limit(query["limit"], wire::kPageSize);
  if (!limit) return bad_limit();
  const auto page = fetch(*offset, *limit);
  Response response = json_response(to_json(page));
  response.headers.emplace_back("X-Total-Count", std::to_string(page.total()));
  return response;
}

Response invitation_required(bool takes_names) {
  return {.status = 401,
          .type = kJson,
          .body = fmt::format(R"({{"error":"this server is private; ask its operator for an invitation",)"
                              R"("private":true,"takes_names":{}}})"
                              "\n",
                              takes_names),
          .headers = {{"WWW-Authenticate", "Bearer"}}};
}

/// From "Bearer HEXSECRET.NAME". It proves a name, and claims none.
std::optional<store::Claim> claim_in(std::string_view authorization) {
  if (!equal_ignoring_case(take_until(authorization, ' '), "bearer")) return std::nullopt;
  const auto secret = text::from_hex(take_until(authorization, '.'));
  const auto name = text::parse_name(url_decoded(authorization, '+'));
  if (!secret || !name) return std::nullopt;
  return store::Claim{.name = *name, .secret = *secret, .may_be_new = false};
}

}  // namespace

Response json_error(unsigned status, std::string_view cause) {
  // Causes are our own words, which need no escaping.
  return {.status = status, .type = kJson, .body = fmt::format("{{\"error\":\"{}\"}}\n", cause)};
}

std::span<const Api::Route> Api::routes() {
  static constexpr std::array kRoutes{
      Route{"top", &Api::serve_top},         Route{"modes", &Api::serve_modes},
      Route{"server", &Api::serve_server},   Route{"games", &Api::serve_games},
      Route{"rooms", &Api::serve_rooms},     Route{"games/", &Api::serve_game},
      Route{"players/", &Api::serve_player}, Route{"replays/", &Api::serve_replay},
      Route{"seasons", &Api::serve_seasons},
  };
  return kRoutes;
}

void Api::serve(std::string_view path, Query query, Reply reply) {
  for (const Route& route : routes()) {
    if (route.path.ends_with('/') ? !path.starts_with(route.path) : path != route.path) continue;
    ApiCall call{std::string(path.substr(route.path.size())), std::move(query), std::move(reply)};
    return (this->*route.serve)(call);
  }
  reply(json_error(404, "there is no such route"));
}

void Api::serve_member(std::string_view path, Query query, const RequestHeaders& headers, Reply reply) {
  auto claim = headers.may_give_name ? claim_in(headers.authorization) : std::nullopt;
  if (!claim) return reply(invitation_required(headers.may_give_name));
  claim->request_id = ++last_request_id_;
  const auto answer = [this, path = std::string(path), query = std::move(query)](
                          const store::StoreResponse& response, const Reply& to) {
    switch (std::get<store::Claimed>(response).status) {
      case store::Claimed::Status::Known: return serve(path, query, to);
      case store::Claimed::Status::Unavailable: return to(store_unavailable());
      default: return to(invitation_required(true));
    }
  };
  ask(*std::move(claim), answer, std::move(reply));
}

void Api::serve_modes(ApiCall& call) {
  call.reply(json_response(wire::to_json(modes::built_in())));
}

void Api::serve_server(ApiCall& call) {
  call.reply(json_response(server_json(backend_.status(), browser_game_)));
}

void Api::serve_games(ApiCall& call) {
  call.reply(list_page(std::move(call.query), std::bind_front(&Backend::live_games, &backend_),
                       [](const pb::Games& games) { return wire::to_json(games); }));
}

void Api::serve_rooms(ApiCall& call) {
  call.reply(list_page(std::move(call.query), std::bind_front(&Backend::live_rooms, &backend_), rooms_json));
}

void Api::serve_seasons(ApiCall& call) {
  call.reply(json_response(seasons_json(backend_.seasons())));
}

bool Api::store_answered(const store::StoreResponse& response) {
  store::RequestId request_id = 0;
  if (const auto* top = std::get_if<store::TopFound>(&response)) request_id = top->request_id;
  if (const auto* replay = std::get_if<store::ReplayFound>(&response)) request_id = replay->request_id;
  if (const auto* result = std::get_if<store::ResultFound>(&response)) request_id = result->request_id;
  if (const auto* profile = std::get_if<store::ProfileFound>(&response)) request_id = profile->request_id;
  if (const auto* claimed = std::get_if<store::Claimed>(&response)) request_id = claimed->request_id;
  const auto question = questions_.extract(request_id);
  if (question.empty()) return false;
  const auto& [answer, reply] = question.mapped();
  try {
    answer(response, reply);
  } catch (...) {
    reply({.fault = std::current_exception()});
  }
  return true;
}

void Api::serve_top(ApiCall& call) {
  auto& [rest, query, reply] = call;
  const auto mode = parse_known_mode(query["mode"]);
  if (!mode) return reply(bad_mode(query["mode"]));
  const auto view = query["view"].empty() ? pb::VIEW_GAMES : wire::view_from_name(query["view"]);
  if (!view) return reply(json_error(400, "view must be games, players or bots"));
  const auto player = query["player"].empty() ? text::Name{} : text::parse_name(query["player"]);
  if (!player) return reply(json_error(400, fmt::format("player is not a name: {}", text::kNameRule)));
  const auto offset = parse_count<std::uint32_t>(query["offset"], 0);
  if (!offset) return reply(bad_offset());
  const auto limit = parse_limit(query["limit"], wire::kTopRows);
  if (!limit) return reply(bad_limit());
  const pb::Season* const season = wire::find_season(backend_.seasons(), query["season"]);
  if (season == nullptr && !wire::season_key(query["season"]).empty())
    return reply(json_error(404, wire::why_no_season(backend_.seasons())));

  store::FindTop find{++last_request_id_, {*modes::built_in().find(*mode), *view, player->key}};
  if (season != nullptr) find.query.season = season->name();
  if (!query["offset"].empty() || !query["limit"].empty()) find.page = {*limit, offset};
  const auto answer = [](const store::StoreResponse& response, const Reply& to) {
    const auto& top = std::get<store::TopFound>(response).top;
    to(top ? json_response(wire::to_json(*top)) : store_unavailable());
  };
  ask(std::move(find), answer, std::move(reply));
}

void Api::serve_player(ApiCall& call) {
  auto& [encoded_name, query, reply] = call;
  const auto name = text::parse_name(text::trimmed(url_decoded(encoded_name, '+')));
  if (!name) return reply(json_error(400, fmt::format("that is not a name: {}", text::kNameRule)));
  const auto mode = parse_known_mode(query["mode"]);
  if (!mode) return reply(bad_mode(query["mode"]));
  const auto before = parse_count<std::uint64_t>(query["before"], 0);
  if (!before) return reply(json_error(400, "before must be the older of an earlier answer"));
  const auto limit = parse_limit(query["limit"], wire::kDefaultHistoryRows);
  if (!limit) return reply(bad_limit());

  const auto answer = [](const store::StoreResponse& response, const Reply& to) {
    const auto& found = std::get<store::ProfileFound>(response);
    if (found.profile) return to(json_response(wire::to_json(*found.profile)));
    to(found.unavailable ? store_unavailable() : json_error(404, "this server has no player with that name"));
  };
  ask(store::FindProfile{.request_id = ++last_request_id_,
                         .player = {name->key},
                         .mode = *mode,
                         .before = *before,
                         .limit = *limit},
      answer, std::move(reply));
}

void Api::serve_game(ApiCall& call) {
  auto& [game_id, query, reply] = call;
  if (!wire::is_game_id(game_id)) return reply(no_such_game());
  if (const auto live = backend_.live_game(game_id)) return reply(json_response(game_json(*live)));
  const auto answer = [this](const store::StoreResponse& response, const Reply& to) {
    const auto& found = std::get<store::ResultFound>(response);
    if (found.summary) return to(json_response(game_json(*found.summary)));
    if (found.under_way)
      return to(json_error(503, "that game has not ended, and no node lists it just now; try again soon"));
    // While writes fail, a result may be waiting to be stored.
    to(found.unavailable || backend_.status().storage_failing ? store_unavailable() : no_such_game());
  };
  ask(store::FindResult{.request_id = ++last_request_id_, .game_id = game_id, .with_summary = true}, answer,
      std::move(reply));
}

void Api::serve_replay(ApiCall& call) {
  if (!wire::is_game_id(call.rest)) return call.reply(no_such_replay());
  serve_replay_part(call.rest, 0, std::move(call.reply));
}

void Api::serve_replay_part(const std::string& game_id, std::uint32_t offset, Reply reply) {
  const auto answer = [this, game_id, offset](const store::StoreResponse& response, const Reply& to) {
    const auto& [request_id, outcome, part] = std::get<store::ReplayFound>(response);
    if (outcome == store::ReplayFound::Outcome::Missing) return to(no_such_replay());
    const auto end = static_cast<std::uint32_t>(offset + part.data().size());
    if (outcome != store::ReplayFound::Outcome::Found || end == offset || end > part.total()) {
      return to(store_unavailable());
    }
    to({.type = "application/octet-stream",
        .body = part.data(),
        .headers = {{"Content-Disposition",
                     fmt::format("attachment; filename=\"{}{}\"", game_id, replay::kFileExtension)}},
        .remaining = part.total() - end,
        .next = [this, game_id, end](Reply again) { serve_replay_part(game_id, end, std::move(again)); }});
  };
  ask(store::FindReplay{++last_request_id_, game_id, offset, kReplayBytesInOnePart}, answer,
      std::move(reply));
}

/// The request carries the latest id.
void Api::ask(store::Request request, Answer answer, Reply reply) {
  if (questions_.size() >= kMostOpenQuestions) return reply(store_unavailable());
  questions_[last_request_id_] = {std::move(answer), std::move(reply)};
  backend_.ask_store(std::move(request));
}

}  // namespace tenwide::web

#include "server/web/routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "common/modes/catalogue.hpp"
#include "common/replay/file.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/json.hpp"
#include "common/wire/values.hpp"
#include "server/web/site.hpp"

namespace tenwide::web {
namespace {

constexpr std::string_view kJson = "application/json";
constexpr std::string_view kReplaysPath = "/api/replays/";
constexpr std::uint32_t kReplayBytesInOnePart = 64 << 10;
constexpr std::size_t kMostOpenQuestions = 1024;

Response json_error(unsigned status, std::string_view cause) {
  // Causes are our own words, which need no escaping.
  return {.status = status, .type = kJson, .body = fmt::format("{{\"error\":\"{}\"}}\n", cause)};
}

Response store_unavailable() {
  return json_error(503, "the server cannot read its database just now; try again soon");
}

Response no_such_replay() {
  return json_error(404, "this server has no replay of a game with that id");
}

/// A stray percent sign stands for itself, as it does in browsers.
std::string url_decoded(std::string_view encoded) {
  std::string decoded;
  for (std::size_t at = 0; at < encoded.size(); ++at) {
    const auto byte = encoded[at] == '%' ? text::from_hex(encoded.substr(at + 1, 2)) : std::nullopt;
    if (byte && byte->size() == 1) {
      decoded += *byte;
      at += 2;
    } else {
      decoded += encoded[at] == '+' ? ' ' : encoded[at];
    }
  }
  return decoded;
}

/// Takes what comes before `separator` off the front, with the separator.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view head = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), head.size() + 1));
  return head;
}

std::map<std::string, std::string> parse_query(std::string_view query) {
  std::map<std::string, std::string> values;
  while (!query.empty()) {
    std::string_view pair = take_until(query, '&');
    const std::string key = url_decoded(take_until(pair, '='));
    values[key] = text::trimmed(url_decoded(pair));
  }
  return values;
}

}  // namespace

Response text_response(unsigned status, std::string_view line) {
  return {.status = status, .type = "text/plain; charset=utf-8", .body = fmt::format("{}\n", line)};
}

void Routes::serve(std::string_view target, const net::RemoteHost& remote, Reply reply,
                   const RequestHeaders& headers) {
  const std::string_view path = take_until(target, '?');
  if (!path.starts_with('/')) return reply(text_response(400, "the target must be a path"));
  if (path == "/healthz") {
    return reply(backend_.storage_failing() ? text_response(503, "storage is failing")
                                            : text_response(200, "ok"));
  }
  if (!net::in_scope(path == "/metrics" ? access_.metrics : access_.site, remote)) {
    return reply(text_response(403, "the operator has not opened this to your address"));
  }
  if (path == "/metrics") return reply({.type = kMetricsType, .body = metrics_text(backend_.metrics())});
  if (path == "/api/top") return serve_top(parse_query(target), std::move(reply));
  if (path == "/api/modes") return reply({.type = kJson, .body = wire::to_json(modes::built_in()) + "\n"});
  if (path == "/api/games") return reply(games(parse_query(target)));
  if (path.starts_with(kReplaysPath)) {
    return serve_replay(std::string(path.substr(kReplaysPath.size())), 0, std::move(reply));
  }
  if (path.starts_with("/api/")) return reply(json_error(404, "there is no such route"));
  if (path == "/ws") return reply(text_response(426, "this is a WebSocket"));
  reply(site_file(path, headers));
}

bool Routes::allows_websocket(std::string_view target, const net::RemoteHost& remote) const {
  return take_until(target, '?') == "/ws" && net::in_scope(access_.site, remote);
}

bool Routes::store_answered(const store::StoreResponse& response) {
  store::RequestId request_id = 0;
  if (const auto* top = std::get_if<store::TopFound>(&response)) request_id = top->request_id;
  if (const auto* replay = std::get_if<store::ReplayFound>(&response)) request_id = replay->request_id;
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

void Routes::serve_top(Query query, Reply reply) {
  const modes::Catalogue& catalogue = modes::built_in();
  const auto id = query["mode"].empty() ? rules::ModeId{} : rules::parse_mode_id(query["mode"]);
  const auto mode = id ? catalogue.find(*id) : std::nullopt;
  if (!mode && id && catalogue.find({id->key})) return reply(json_error(400, catalogue.why_missing(*id)));
  if (!mode) return reply(json_error(400, "mode must be " + modes::keys_of(catalogue.current(), "or")));
  const auto view = query["view"].empty() ? pb::VIEW_GAMES : wire::view_from_name(query["view"]);
  if (!view) return reply(json_error(400, "view must be games, players or bots"));
  const auto player = query["player"].empty() ? text::Name{} : text::parse_name(query["player"]);
  if (!player) return reply(json_error(400, fmt::format("player is not a name: {}", text::kNameRule)));

  const auto answer = [](const store::StoreResponse& response, const Reply& to) {
    const auto& top = std::get<store::TopFound>(response).top;
    to(top ? Response{.type = kJson, .body = wire::to_json(*top) + "\n"} : store_unavailable());
  };
  ask(store::FindTop{++last_request_id_, {*mode, *view, player->key}}, answer, std::move(reply));
}

Response Routes::games(Query query) const {
  const std::string& digits = query["offset"];
  const char* const end = digits.data() + digits.size();
  std::uint32_t offset = 0;
  const auto parsed = std::from_chars(digits.data(), end, offset);
  if (!digits.empty() && (parsed.ec != std::errc{} || parsed.ptr != end)) {
    return json_error(400, "offset must be a whole number");
  }
  const pb::Games page = backend_.live_games(offset, wire::kPageSize);
  return {.type = kJson,
          .body = wire::to_json(page) + "\n",
          .headers = {{"X-Total-Count", std::to_string(page.total())}}};
}

void Routes::serve_replay(const std::string& game_id, std::uint32_t offset, Reply reply) {
  if (!wire::is_game_id(game_id)) return reply(no_such_replay());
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
        .next = [this, game_id, end](Reply again) { serve_replay(game_id, end, std::move(again)); }});
  };
  ask(store::FindReplay{++last_request_id_, game_id, offset, kReplayBytesInOnePart}, answer,
      std::move(reply));
}

/// The request carries the latest id.
void Routes::ask(store::Request request, Answer answer, Reply reply) {
  if (questions_.size() >= kMostOpenQuestions) return reply(store_unavailable());
  questions_[last_request_id_] = {std::move(answer), std::move(reply)};
  backend_.ask_store(std::move(request));
}

}  // namespace tenwide::web

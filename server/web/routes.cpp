#include "server/web/routes.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tenwide::web {
namespace {

constexpr std::string_view kApiPath = "/api/";

Response health(const Backend& backend) {
  return backend.status().storage_failing ? text_response(503, "storage is failing")
                                          : text_response(200, "ok");
}

Response readiness(const Backend& backend) {
  const hall::HallStatus status = backend.status();
  if (status.draining) return text_response(503, "draining");
  return status.full ? text_response(503, "too many results are unsaved") : health(backend);
}

Response metrics_page(const Backend& backend) {
  return {.type = kMetricsType, .body = metrics_text(backend.metrics())};
}

Response upgrade_required(const Backend& /*backend*/) {
  Response response = text_response(kUpgradeRequired, "this is a WebSocket");
  response.headers.emplace_back("Upgrade", "websocket");
  return response;
}

/// The game's files are named relative to /play. So is the new address, since a proxy may add a sub-path.
Response redirect_to_play(const Backend& /*backend*/) {
  Response response = text_response(301, "the game is at /play");
  response.headers.emplace_back("Location", "../play");
  return response;
}

Reply readable_by_other_sites(Reply reply) {
  return [reply = std::move(reply)](Response response) {
    response.headers.emplace_back("Access-Control-Allow-Origin", "*");
    response.headers.emplace_back("Access-Control-Expose-Headers", "X-Total-Count");
    reply(std::move(response));
  };
}

}  // namespace

std::span<const Routes::OpenRoute> Routes::open_routes() {
  static constexpr std::array kOpenRoutes{
      OpenRoute{"/healthz", OpenTo::Anyone, health},
      OpenRoute{"/readyz", OpenTo::Anyone, readiness},
      OpenRoute{"/metrics", OpenTo::MetricsScope, metrics_page},
      OpenRoute{"/ws", OpenTo::SiteScope, upgrade_required},
      OpenRoute{"/play/", OpenTo::SiteScope, redirect_to_play},
  };
  return kOpenRoutes;
}

void Routes::serve(std::string_view target, const net::RemoteHost& remote, Reply reply,
                   const RequestHeaders& headers) {
  const std::string_view path = take_until(target, '?');
  if (!path.starts_with('/')) return reply(text_response(400, "the target must be a path"));
  const auto routes = open_routes();
  const auto route = std::ranges::find(routes, path, &OpenRoute::path);
  const OpenTo open_to = route == routes.end() ? OpenTo::SiteScope : route->open_to;
  if (open_to != OpenTo::Anyone &&
      !net::in_scope(open_to == OpenTo::MetricsScope ? access_.metrics : access_.site, remote)) {
    return reply(text_response(403, "the operator has not opened this to your address"));
  }
  if (route != routes.end()) return reply(route->answer(backend_));
  // A banned visitor still gets the game, which tells them of the ban.
  if (!path.starts_with(kApiPath)) return reply(site_file(files_, path, headers));
  if (backend_.bans(remote.ip)) return reply(json_error(403, "your address is banned from this server"));

  const std::string_view api_path = path.substr(kApiPath.size());
  if (backend_.status().is_private)
    return api_.serve_member(api_path, parse_query(target), headers, std::move(reply));
  // A site that is open only to this machine must not be read by whatever page its browser shows.
  if (access_.site == net::AccessScope::Anywhere) reply = readable_by_other_sites(std::move(reply));
  api_.serve(api_path, parse_query(target), std::move(reply));
}

bool Routes::allows_websocket(std::string_view target, const net::RemoteHost& remote) const {
  return take_until(target, '?') == "/ws" && net::in_scope(access_.site, remote);
}

}  // namespace tenwide::web

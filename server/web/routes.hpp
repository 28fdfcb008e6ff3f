#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "server/net/remote_host.hpp"
#include "server/web/api.hpp"
#include "server/web/site.hpp"

namespace tenwide::web {

struct Access {
  net::AccessScope site = net::AccessScope::Anywhere;  ///< The page, /api and /ws.
  net::AccessScope metrics = net::AccessScope::Loopback;
};

/// Answers GET requests, for those who may make them. It knows nothing of sockets or of HTTP's syntax.
class Routes {
 public:
  enum class OpenTo : std::uint8_t { Anyone, MetricsScope, SiteScope };
  /// Its answer must tell nothing of players, since a private server gives it to strangers too.
  struct OpenRoute {
    std::string_view path;
    OpenTo open_to = OpenTo::SiteScope;
    Response (*answer)(const Backend&) = nullptr;
  };

  /// `files` must outlive it.
  Routes(Backend& backend, Access access, const SiteFiles& files = site_files())
      : backend_(backend), access_(access), files_(files), api_(backend, has_browser_game(files)) {}

  /// All but /api and the files.
  static std::span<const OpenRoute> open_routes();

  void configure(Access access) { access_ = access; }

  /// Calls `reply` once, now or when the store has answered.
  void serve(std::string_view target, const net::RemoteHost& remote, Reply reply,
             const RequestHeaders& headers = {});
  [[nodiscard]] bool allows_websocket(std::string_view target, const net::RemoteHost& remote) const;

  /// Returns false if the event answers no question of the routes'.
  bool store_answered(const store::StoreResponse& response) { return api_.store_answered(response); }

 private:
  Backend& backend_;
  Access access_;
  const SiteFiles& files_;
  Api api_;
};

}  // namespace tenwide::web

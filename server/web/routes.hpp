#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/remote_host.hpp"
#include "server/store/requests.hpp"
#include "server/web/metrics.hpp"
#include "server/web/response.hpp"
#include "server/web/site.hpp"

namespace tenwide::web {

/// What the routes need from the rest of the server.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void ask_store(store::Request request) = 0;
  [[nodiscard]] virtual pb::Games live_games(std::size_t offset, std::size_t most) const = 0;
  [[nodiscard]] virtual pb::Rooms live_rooms(std::size_t offset, std::size_t most) const = 0;
  [[nodiscard]] virtual std::optional<store::GameSummary> live_game(const std::string& game_id) const = 0;
  [[nodiscard]] virtual std::string server_name() const = 0;
  [[nodiscard]] virtual bool storage_failing() const = 0;
  [[nodiscard]] virtual std::vector<Metric> metrics() const = 0;
};

/// Anyone may ask for /healthz.
struct Access {
  net::AccessScope site = net::AccessScope::Anywhere;  ///< The page, /api and /ws.
  net::AccessScope metrics = net::AccessScope::Loopback;
};

/// Answers GET requests. It knows nothing of sockets or of HTTP's syntax.
class Routes {
 public:
  /// `files` must outlive it.
  Routes(Backend& backend, Access access, const SiteFiles& files = site_files())
      : backend_(backend), access_(access), files_(files) {}

  /// Calls `reply` once, now or when the store has answered.
  void serve(std::string_view target, const net::RemoteHost& remote, Reply reply,
             const RequestHeaders& headers = {});
  [[nodiscard]] bool allows_websocket(std::string_view target, const net::RemoteHost& remote) const;

  /// Returns false if the event answers no question of the routes'.
  bool store_answered(const store::StoreResponse& response);

 private:
  using Query = std::map<std::string, std::string>;
  using Answer = std::function<void(const store::StoreResponse&, const Reply&)>;
  struct Question {
    Answer answer;
    Reply reply;
  };

  /// `route` is what follows /api/.
  void serve_api(std::string_view route, Query query, Reply reply);
  void serve_top(Query query, Reply reply);
  void serve_player(std::string_view encoded_name, Query query, Reply reply);
  void serve_game(const std::string& game_id, Reply reply);
  void serve_replay(const std::string& game_id, std::uint32_t offset, Reply reply);
  void ask(store::Request request, Answer answer, Reply reply);

  Backend& backend_;
  Access access_;
  const SiteFiles& files_;
  /// Far from the hall's, which count up from 1.
  store::RequestId last_request_id_ = store::RequestId{1} << 63;
  std::map<store::RequestId, Question> questions_;
};

}  // namespace tenwide::web

#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/net/remote_host.hpp"
#include "server/store/requests.hpp"
#include "server/web/metrics.hpp"

namespace tenwide::web {

/// What the routes need from the rest of the server.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void ask_store(store::Request request) = 0;
  [[nodiscard]] virtual pb::Games live_games(std::size_t offset, std::size_t most) const = 0;
  [[nodiscard]] virtual bool storage_failing() const = 0;
  [[nodiscard]] virtual std::vector<Metric> metrics() const = 0;
};

/// Anyone may ask for /healthz.
struct Access {
  net::AccessScope site = net::AccessScope::Anywhere;  ///< The page, /api and /ws.
  net::AccessScope metrics = net::AccessScope::Loopback;
};

/// What a request says of the form that it wants. A repeated header's values are joined by commas.
struct RequestHeaders {
  std::string accept_encoding;
  std::string if_none_match;
};

inline constexpr unsigned kNotModified = 304;

struct Response;
using Reply = std::function<void(Response)>;

struct Response {
  unsigned status = 200;
  std::string_view type;
  std::string body;
  std::vector<std::pair<std::string_view, std::string>> headers;
  /// A long body comes in parts: this many bytes follow, and `next` fetches the response that goes on.
  std::size_t remaining = 0;
  std::function<void(Reply)> next;
  /// Set if making the response threw. Nothing is sent then, and the connection ends.
  std::exception_ptr fault;
};

Response text_response(unsigned status, std::string_view line);

/// Answers GET requests. It knows nothing of sockets or of HTTP's syntax.
class Routes {
 public:
  Routes(Backend& backend, Access access) : backend_(backend), access_(access) {}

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

  void serve_top(Query query, Reply reply);
  [[nodiscard]] Response games(Query query) const;
  void serve_replay(const std::string& game_id, std::uint32_t offset, Reply reply);
  void ask(store::Request request, Answer answer, Reply reply);

  Backend& backend_;
  Access access_;
  /// Far from the hall's, which count up from 1.
  store::RequestId last_request_id_ = store::RequestId{1} << 63;
  std::map<store::RequestId, Question> questions_;
};

}  // namespace tenwide::web

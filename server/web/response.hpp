#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tenwide::web {

/// What a request says of its sender and of the form that it wants. A repeated header's values are joined by
/// commas.
struct RequestHeaders {
  std::string accept_encoding;
  std::string if_none_match;
  std::string authorization;
  bool may_give_name = false;  ///< By the rules on TLS and origins, as a WebSocket would.
};

inline constexpr unsigned kNotModified = 304;
inline constexpr unsigned kUpgradeRequired = 426;

/// The Content-Security-Policy of everything but the browser game.
inline constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Response;
using Reply = std::function<void(Response)>;

struct Response {
  unsigned status = 200;
  std::string_view type;
  std::string body;
  std::vector<std::pair<std::string_view, std::string>> headers;
  std::string_view policy = kPagePolicy;
  /// With no-cache a browser asks again at every visit, so nothing outlives an upgrade of the server.
  std::string_view cache_control = "no-cache";
  /// A long body comes in parts: this many bytes follow, and `next` fetches the response that goes on.
  std::size_t remaining = 0;
  std::function<void(Reply)> next;
  /// Set if making the response threw. Nothing is sent then, and the connection ends.
  std::exception_ptr fault;
};

Response text_response(unsigned status, std::string_view line);

/// The present time, for a Date header.
std::string http_date();
/// The status line and the headers, with the empty line after them.
std::string head_of(const Response& response, bool keep_alive);

}  // namespace tenwide::web

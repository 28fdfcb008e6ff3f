#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "server/gateway/name_policy.hpp"
#include "server/net/protocol.hpp"

/// Reading the head of an HTTP request.
namespace tenwide::web {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

/// A repeated header's values are joined by commas.
std::string values_of(const HttpRequest& request, boost::beast::http::field header);

/// Makes a target such as http://host/path into a path, and takes the Host from it. Returns the cause if the
/// request does not name exactly one valid host.
std::optional<std::string_view> resolve_host(HttpRequest& request);

/// Who sent a request, and how. It always has `websocket`, so that NamePolicy can judge any request.
struct Sender : gateway::Caller {
  bool via_trusted_proxy = false;
};

/// Believes forwarding headers only from a trusted proxy. Whoever sent them, they never let a request pass
/// for one from loopback. Call it between visits.
Sender sender_of(const HttpRequest& request, const net::Transport& transport);

}  // namespace tenwide::web

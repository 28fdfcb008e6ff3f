#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "server/gateway/name_policy.hpp"
#include "server/net/remote_host.hpp"

/// Reading the head of an HTTP request.
namespace tenwide::web {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

/// A repeated header's values are joined by commas.
std::string values_of(const HttpRequest& request, boost::beast::http::field header);

/// Makes a target such as http://host/path into a path, and takes the Host from it. Returns the cause if the
/// request does not name exactly one valid host.
std::optional<std::string_view> resolve_host(HttpRequest& request);

/// A proxy on this machine must not make the whole internet look like loopback.
net::RemoteHost remote_host_of(const HttpRequest& request, const net::RemoteHost& connected);

gateway::WebSocketOpening opening_of(const HttpRequest& request);

}  // namespace tenwide::web

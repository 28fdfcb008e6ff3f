#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <memory>
#include <string_view>

#include "server/gateway/hall_bridge.hpp"
#include "server/net/protocol.hpp"

namespace tenwide::web {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

/// Answers an upgrade request, after which `early` came. The binary messages each way then make one stream
/// of the game protocol's frames, with no magic.
std::unique_ptr<net::Protocol> accept_websocket(net::Loop& loop, net::Transport& transport,
                                                gateway::HallBridge& bridge, const HttpRequest& request,
                                                std::string_view early);

}  // namespace tenwide::web

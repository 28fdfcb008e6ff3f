#pragma once

#include <memory>
#include <string_view>

#include "server/gateway/hall_bridge.hpp"
#include "server/net/protocol.hpp"
#include "server/web/request.hpp"

namespace tenwide::web {

/// Answers an upgrade request, after which `early` came. The binary messages each way then make one stream
/// of the game protocol's frames, with no magic.
std::unique_ptr<net::Protocol> accept_websocket(net::Loop& loop, net::Transport& transport,
                                                gateway::HallBridge& bridge, const HttpRequest& request,
                                                const gateway::Caller& caller, std::string_view early);

}  // namespace tenwide::web

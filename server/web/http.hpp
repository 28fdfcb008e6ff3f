#pragma once

#include <memory>

#include "server/gateway/hall_bridge.hpp"
#include "server/net/loop.hpp"
#include "server/net/protocol.hpp"
#include "server/web/routes.hpp"

namespace tenwide::web {

/// HTTP/1.1 on a transport. At /ws it becomes a WebSocket that carries a peer of the hall.
std::unique_ptr<net::Protocol> open_http(net::Loop& loop, net::Transport& transport, Routes& routes,
                                         gateway::HallBridge& bridge);

}  // namespace tenwide::web

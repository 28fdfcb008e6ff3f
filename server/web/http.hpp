#pragma once

#include <memory>

#include "server/net/loop.hpp"
#include "server/net/protocol.hpp"
#include "server/net/switchboard.hpp"
#include "server/web/routes.hpp"

namespace tenwide::web {

/// HTTP/1.1 on a link. At /ws it becomes a WebSocket that carries a read-only peer of the hall.
std::unique_ptr<net::Protocol> open_http(net::Loop& loop, net::Link& link, Routes& routes,
                                         net::Switchboard& switchboard);

}  // namespace tenwide::web

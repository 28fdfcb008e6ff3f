#pragma once

#include <chrono>

#include "common/wire/address.hpp"

namespace tenwide::web {

/// Asks /healthz of the server that listens on `listen`, for containers that have no HTTP client.
/// Throws std::runtime_error, with the cause, unless it says that it is well in time.
void check_health(wire::Address listen, std::chrono::milliseconds timeout = std::chrono::seconds(5));

}  // namespace tenwide::web

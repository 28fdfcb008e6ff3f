#pragma once

#include "common/wire/address.hpp"

namespace tenwide::app {

/// Asks /healthz of the server that listens on `listen`, for containers that have no HTTP client.
/// Throws std::runtime_error, with the cause, unless it says that it is well within five seconds.
void check_health(wire::Address listen);

}  // namespace tenwide::app

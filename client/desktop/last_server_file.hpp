#pragma once

#include <optional>

#include "client/ui/services.hpp"

namespace tenwide::ui {

// The last server has a file of its own, because release 1.0 refuses settings with a key that it does not
// know. There is no file while the player plays offline. Both throw std::runtime_error.

std::optional<LastServer> load_last_server();
void save_last_server(const std::optional<LastServer>& server);

}  // namespace tenwide::ui

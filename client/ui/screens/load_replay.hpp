#pragma once

#include <string>

#include "client/ui/services.hpp"

namespace tenwide::ui {

/// The work of ReplayStore::load_bytes: reads a replay file's bytes, and verifies its play.
LoadedReplay load_replay(const std::string& bytes);

}  // namespace tenwide::ui

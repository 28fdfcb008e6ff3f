#pragma once

#include <string>

#include "client/ui/paint/words.hpp"
#include "common/wire/erased_name.hpp"
#include "proto/replay.pb.h"

namespace tenwide::ui {

/// The name to show for a seat of a replay, whose player may have been erased.
inline std::string seat_name(const pb::Standing& standing) {
  return standing.name() == wire::kErasedName ? tr("(erased)") : standing.name();
}

}  // namespace tenwide::ui

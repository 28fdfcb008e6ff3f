#pragma once

#include <string>

#include "proto/replay.pb.h"

namespace tenwide::replay {

/// One seat of a verified replay in fumen v115, the community's format for sharing fields: a page for each
/// piece, with the field that it locked on. A page has 23 rows, and what is higher is left out. A piece that
/// reaches above them is drawn as part of the field. A game with no pieces gives one page, of its first
/// field.
std::string to_fumen(const pb::Replay& replay, int seat);

}  // namespace tenwide::replay

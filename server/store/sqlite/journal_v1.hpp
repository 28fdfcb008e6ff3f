#pragma once

#include <optional>
#include <string_view>

#include "proto/journal.pb.h"

/// The journal's rows as schemas 1 and 2 wrote them: varints and counted strings, without protobuf.
namespace tenwide::store {

bool is_v1_row(std::string_view row);
/// Nothing if it is damaged.
std::optional<pb::JournalRow> read_v1_row(std::string_view row);

}  // namespace tenwide::store

#pragma once

#include <span>

#include "proto/protocol.pb.h"
#include "server/store/database.hpp"

/// The marks on seats whose play looks like a program's.
namespace tenwide::store {

/// `flags` is by seat. Returns whether any seat has one.
bool store_flags(Database& database, RowId game, std::span<const pb::Flag> flags);

/// Whether a seat has a flag that no operator has lifted.
bool is_flagged(Database& database, RowId game);

/// A row if it is among the latest flagged games of one of its players, which keep their replays.
Rows held_for_review(Database& database, RowId game);

}  // namespace tenwide::store

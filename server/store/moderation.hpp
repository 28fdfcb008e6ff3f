#pragma once

#include <cstdint>
#include <optional>

#include "server/store/act.hpp"
#include "server/store/admin.hpp"
#include "server/store/database.hpp"

/// The acts of moderators and of the operator.
namespace tenwide::store {

/// Does an act, and logs it if it changes something. An act on the running server is only logged. With no
/// `moderator` it is the operator's. Call it in a transaction, unless it is a list. To refuse, it throws
/// StoreError before it has changed anything.
ActResult do_act(Database& database, const Act& act, const std::optional<text::Name>& moderator,
                 std::int64_t now);

}  // namespace tenwide::store

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// The codes that let another device use a name, and those that let a new name in. Only their hashes are
/// kept.
namespace tenwide::store {

/// For one name. A newer code takes the oldest one's place.
inline constexpr int kMostPairingCodes = 5;

/// The player whose code it is, unless it is wrong, spent or expired.
std::optional<RowId> code_owner(Database& database, const GivenCode& code);
/// A code that works only once works no more.
void spend_code(Database& database, const GivenCode& code);

void add_code(Database& database, RowId player, const MakeCode& request);
/// The one-time code with which the operator returns a name.
void add_return_code(Database& database, RowId player, const text::Code& code, std::int64_t expires_at);
/// A row if so.
Rows has_recovery_code(Database& database, RowId player);
void drop_codes(Database& database, RowId player);

/// Nothing if it is wrong, used up, revoked or expired.
std::optional<RowId> usable_invitation(Database& database, const GivenCode& code);
void use_invitation(Database& database, RowId invitation);
/// Even if it is spent, revoked or expired. Members come back by the link that they first came by.
bool was_invitation(Database& database, const GivenCode& code);

}  // namespace tenwide::store

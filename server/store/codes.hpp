#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "server/store/database.hpp"
#include "server/store/requests.hpp"

/// The codes that let another device use a name. Only their hashes are kept.
namespace tenwide::store {

/// For one name. A newer code takes the oldest one's place.
inline constexpr int kMostPairingCodes = 5;

/// The player whose code it is, unless it is wrong, spent or expired.
std::optional<RowId> code_owner(Database& database, const GivenCode& code);
/// A code that works only once works no more.
void spend_code(Database& database, const GivenCode& code);

void add_code(Database& database, RowId player, const MakeCode& request);
bool has_recovery_code(Database& database, RowId player);
void drop_codes(Database& database, RowId player);

}  // namespace tenwide::store

#pragma once

#include <string>
#include <string_view>

#include "server/store/players.hpp"

/// The secrets that prove a name: that of the device which claimed it, and one for each that a code let in.
namespace tenwide::store {

/// Besides the first, which stays. A newer device takes the oldest one's place, so that a browser which keeps
/// forgetting its secret never uses its recovery code up.
inline constexpr int kMostAddedDevices = 100;

/// What is stored of a secret or a code.
std::string hash_of(std::string_view secret);

bool holds(Database& database, const Player& player, std::string_view secret);
void add_device(Database& database, RowId player, std::string_view secret);
void drop_added_devices(Database& database, RowId player);
/// The name stays held, but nothing proves it. The next device to be added counts as the first.
void revoke_secrets(Database& database, RowId player);

}  // namespace tenwide::store

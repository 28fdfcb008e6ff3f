#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/store/database.hpp"
#include "server/store/list_page.hpp"
#include "server/store/players.hpp"

/// Bans and mutes.
namespace tenwide::store {

/// The hall looks through all of them for each connection.
inline constexpr std::int64_t kMostAddressBans = 10'000;

/// What a sanction is of. One of a name follows its player, so a released name is free of it.
struct SanctionKey {
  pb::Moderate::Act kind = pb::Moderate::BAN;  ///< BAN, MUTE or BAN_ADDRESS.
  std::optional<RowId> player;
  std::optional<std::string> address;
};

std::optional<Sanction> sanction_of(Database& database, const SanctionKey& key);

/// Replaces any earlier terms. Returns the number of ranked games that it hid.
int impose(Database& database, const SanctionKey& key, const Sanction& terms, const std::string& actor,
           std::int64_t now);
/// Returns the number of ranked games that it brought back.
int lift(Database& database, const SanctionKey& key);

/// Lifts those that have run out, and logs that.
void end_sanctions(Database& database, std::int64_t now);

std::int64_t count_address_bans(Database& database);
/// Fills in the address bans and the mutes.
void add_sanctions(Database& database, CommunityState& state);
pb::Moderated list_sanctions(Database& database, const ListPage& page, std::int64_t now);

}  // namespace tenwide::store

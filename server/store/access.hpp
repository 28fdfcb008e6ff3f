#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/text/code.hpp"
#include "common/text/name.hpp"
#include "server/store/act.hpp"
#include "server/store/location.hpp"

/// The operator's say on who gets in, and who moderates. Like those of admin.hpp, these work beside a running
/// server, and throw StoreError.
namespace tenwide::store {

inline constexpr std::int64_t kMostInvitationUses = 100'000;
inline constexpr std::int64_t kRecoverCodeMs = 7 * kMsPerDay;

struct Invitation {
  std::int64_t id = 0;
  std::int64_t made_at_ms = 0;
  std::int64_t expires_at_ms = 0;
  std::int64_t uses = 1;
  std::int64_t used = 0;
};

/// Lets `code` claim so many new names. Returns the invitation's id.
std::int64_t invite(const Location& location, const text::Code& code, std::int64_t uses, std::int64_t for_ms,
                    std::int64_t now);
/// Those that can still be used, the latest first.
std::vector<Invitation> invitations(const Location& location, std::int64_t now);
/// Takes an invitation's id, its code or its link.
Invitation uninvite(const Location& location, std::string_view which, std::int64_t now);

struct NameStanding {
  std::string name;  ///< As it was spelt when claimed.
  bool banned = false;
  bool changed = true;
  std::int64_t since_ms = 0;  ///< Of a moderator in a list.
};

/// Revokes every secret and code of a name, and lets `code` prove it once.
NameStanding recover(const Location& location, const text::Name& name, const text::Code& code,
                     std::int64_t now);

NameStanding set_moderator(const Location& location, const text::Name& name, bool moderator,
                           std::int64_t now);
/// By name.
std::vector<NameStanding> moderators(const Location& location, std::int64_t now);

/// The address of the server's page, as the last server to run on the folder gave it. Empty if none has.
std::string recorded_link(const Location& location);

}  // namespace tenwide::store

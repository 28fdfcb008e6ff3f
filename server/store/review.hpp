#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "proto/protocol.pb.h"
#include "server/store/error.hpp"
#include "server/store/location.hpp"

/// The operator's say on games that look like a program's. Like those of admin.hpp, these work beside a
/// running server, and throw StoreError.
namespace tenwide::store {

/// One seat of a game.
struct Suspect {
  std::string game_id;
  std::string name;
  std::string mode;
  std::int64_t finished_at_ms = 0;
  std::int64_t pieces = 0;
  std::int64_t time_ms = 0;
  pb::Flag reason = pb::FLAG_NONE;
  bool flagged = false;  ///< If not, it was stored before games were judged, and still counts as a person's.
};

/// All that are not approved, in the order that they were stored. It changes nothing.
std::vector<Suspect> suspects(const Location& location);

struct Flagging {
  std::int64_t games = 0;
  std::int64_t unrated_matches = 0;
};

/// Flags the games among `found` that are not flagged or approved yet. It commits as it goes.
Flagging flag_suspects(const Location& location, const std::vector<Suspect>& found);

}  // namespace tenwide::store

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/rules/random.hpp"
#include "common/rules/ruleset.hpp"
#include "common/text/name.hpp"

namespace tenwide::store {

/// In a cluster, the number of one node's hold on a name's place. None is used twice, and 0 is none.
using Epoch = std::int64_t;

/// Some of one seat's events. The hall forgets events once they are stored, so it sends only the rest.
/// They replace whatever the store holds from `offset` on, so sending them twice is harmless.
struct EventSpan {
  std::uint32_t offset = 0;
  std::string bytes;
};

/// How far a game has come. Only solo games are resumed after a restart.
struct Progress {
  std::string game_id;
  text::Name name;
  bool bot = false;
  bool practice = false;
  rules::ModeId mode;
  rules::Seed seed;
  Millis time = 0;
  std::uint32_t ack = 0;
  EventSpan events;
  /// Where all the events lead, as the hall writes it, or empty. With it, the store gives back no events, but
  /// only their end as the offset.
  std::string state;
  int lines = 0;  ///< The rest matter only in a cluster.
  Epoch epoch = 0;
  std::optional<Millis>
      clock;  ///< Of a game that is handed over but cannot be paused. It runs on in the database.
};

}  // namespace tenwide::store

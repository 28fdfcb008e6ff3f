#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/text/name.hpp"
#include "server/hall/allowance.hpp"
#include "server/hall/hall.hpp"

namespace tenwide::hall {

class Room;
class Table;

/// One connection. Whatever points to a peer lets go of it in Activities::forget.
struct Peer {
  enum class Stage { Greeting, Claiming, Welcomed };

  PeerId id = 0;
  Origin origin;
  Stage stage = Stage::Greeting;
  std::vector<pb::ClientMessage> early;  ///< What came while its name was being checked.
  std::optional<text::Name> name;
  bool bot = false;
  rules::Millis trail = 0;

  rules::Millis heard_at = 0;
  Allowance inputs;
  Allowance requests;
  Allowance excess_requests;
  Allowance chats;

  Table* table = nullptr;           ///< What it plays at or watches.
  std::optional<std::size_t> seat;  ///< If it plays there.
  std::size_t audience_index = 0;
  std::optional<std::size_t> focus;
  std::string following;  ///< The key of a name.
  Room* room = nullptr;
};

}  // namespace tenwide::hall

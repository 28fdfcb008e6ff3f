#pragma once

#include <optional>
#include <vector>

#include "common/base/millis.hpp"
#include "common/text/code.hpp"
#include "common/text/name.hpp"

namespace tenwide::client {

struct SessionOptions {
  std::optional<text::Name> name;  ///< Without one, it can only watch and read.
  /// Lets this device use the name. With no name it is not spent, and Welcome.code_owner says whose it is.
  std::optional<text::Code> code;
  bool bot = false;
  /// If not, actions take effect when they arrive, and the own board is the server's.
  bool predict = true;
  /// After a dropped link a solo game comes back paused, so that a person can get ready. A program need not.
  bool unpause_on_resume = false;
  /// Asks for a countdown before a solo game that is ranked by time. It needs `predict`.
  bool countdown = false;
  Millis reconnect_for = 600'000;
  /// A request for this player's own top 8 brings the games of these names too.
  std::vector<text::Name> other_names;
};

}  // namespace tenwide::client

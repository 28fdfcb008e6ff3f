#pragma once

#include "server/hall/activities.hpp"

namespace tenwide::hall {

/// Ends a link that has stopped acknowledging, where waiting for TCP to give up would do harm: a game that
/// can be paused would top out, and a player in the queue would be given an opponent.
class SilentLinks {
 public:
  SilentLinks(Context& context, Activities& activities);

  /// Call it when a peer may have begun to need a live link. It stops by itself once none does.
  void start();

 private:
  void check_all();
  void check(Peer& peer);

  Context& context_;
  Activities& activities_;
  Timer timer_;
};

}  // namespace tenwide::hall

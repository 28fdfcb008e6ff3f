#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "server/hall/tables.hpp"

namespace tenwide::hall {

/// Stores the progress of every solo game each four seconds, a quarter of them at a time.
class Checkpoints {
 public:
  Checkpoints(Context& context, Tables& tables);

  /// Call it when a solo game begins. It stops by itself once there are none.
  void start();
  void store_all();
  void answered(const store::Checkpointed& answer);

 private:
  /// Enough to tell whether a game has moved since it was stored.
  struct Mark {
    Millis time = -1;
    std::uint32_t events = 0;
    bool practice = false;

    bool operator==(const Mark&) const = default;
  };

  void store_share(std::uint32_t shares);

  Context& context_;
  Tables& tables_;
  std::uint32_t turns_ = 0;
  std::map<store::RequestId, std::vector<std::pair<std::uint32_t, Mark>>> asked_;
  std::unordered_map<std::uint32_t, Mark> stored_while_paused_;
  Timer timer_;
};

}  // namespace tenwide::hall

#pragma once

#include <string>
#include <unordered_map>

#include "server/hall/context.hpp"

namespace tenwide::hall {

/// The handshake: a peer's version, and its right to its name.
class Handshake {
 public:
  explicit Handshake(Context& context) : context_(context) {}

  /// Leaves the peer Idle, or Claiming until the store answers. Throws Refused.
  void greet(Peer& peer, const pb::Hello& hello);
  /// Returns the peer that asked, unless it has gone.
  Peer* take_answer(const store::Claimed& claimed);
  /// Leaves the peer Idle, or throws Refused.
  static void admit(Peer& peer, const store::Claimed& claimed);

  /// Forgets addresses that have no recent new names to count.
  void sweep();

 private:
  struct OpenClaim {
    PeerId peer = 0;
    std::optional<std::string> charged_address;
  };

  [[nodiscard]] Rate new_name_rate() const;

  Context& context_;
  std::unordered_map<store::RequestId, OpenClaim> claims_;
  std::unordered_map<std::string, TokenBucket> new_names_;
};

}  // namespace tenwide::hall

#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "server/hall/context.hpp"
#include "server/hall/guess_limits.hpp"

namespace tenwide::hall {

/// What a Hello says of the client itself, rather than of its name.
void take_traits(Peer& peer, const pb::Hello& hello);
pb::Hello traits_of(const Peer& peer);

/// The handshake: a peer's version, and its right to its name.
class Handshake {
 public:
  struct OpenClaim {
    PeerId peer = 0;
    std::string address;
    std::optional<text::Code> code;
    bool charged = false;  ///< For a guess if it has a code, and else for a new name.
  };

  explicit Handshake(Context& context) : context_(context), guesses_(context.limits) {}

  /// Leaves the peer Idle, or Claiming until the store answers. Throws Refused.
  void greet(Peer& peer, const pb::Hello& hello);
  /// Returns the claim that this answers. Its peer may have gone.
  std::optional<OpenClaim> take_answer(const store::Claimed& claimed);
  /// Leaves the peer Idle, or throws Refused.
  void admit(Peer& peer, const OpenClaim& claim, const store::Claimed& claimed);

  /// Forgets addresses that have no recent new names or guesses to count.
  void sweep();

 private:
  [[nodiscard]] bool proves_nothing(const store::Claimed& claimed) const;
  void log_address(const Peer& peer);
  void try_code(Peer& peer, const pb::Hello& hello);
  /// Under the next request id.
  OpenClaim& open_claim(Peer& peer);
  [[nodiscard]] Rate new_name_rate() const;

  Context& context_;
  std::unordered_map<store::RequestId, OpenClaim> claims_;
  std::unordered_map<std::string, TokenBucket> new_names_;
  GuessLimits guesses_;
  std::unordered_set<std::string> logged_;  ///< Names with their addresses.
  Millis logged_since_ = 0;
};

}  // namespace tenwide::hall

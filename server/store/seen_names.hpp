#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "server/store/requests.hpp"

namespace tenwide::store {

/// The names that a node has let in, so that they can come back while its database is away.
class SeenNames {
 public:
  void note(const Claim& claim, const Claimed& claimed);
  void forget(const AdminChanges& changes);
  /// Nothing unless the name came with this secret the last time.
  [[nodiscard]] std::optional<Claimed> recall(const Claim& claim) const;

 private:
  struct Seen {
    std::string secret_hash;
    std::string shown;
    bool has_recovery_code = false;
    std::optional<int> rating;
  };
  using Names = std::unordered_map<std::string, Seen>;

  /// When the recent ones are too many, they become the older ones.
  Names recent_;
  Names older_;
};

}  // namespace tenwide::store

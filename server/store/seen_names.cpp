#include "server/store/seen_names.hpp"

#include <utility>

#include "server/store/secrets.hpp"

namespace tenwide::store {

void SeenNames::note(const Claim& claim, const Claimed& claimed) {
  constexpr std::size_t kMostRecent = 50'000;
  if (claimed.player == 0) return;
  if (recent_.size() >= kMostRecent) older_ = std::exchange(recent_, {});
  older_.erase(claim.name.key);
  recent_[claim.name.key] = {hash_of(claim.secret), claimed.shown, claimed.has_recovery_code, claimed.rating};
}

void SeenNames::forget(const AdminChanges& changes) {
  for (Names* const names : {&recent_, &older_}) {
    for (const auto& [key, terms] : changes.banned) names->erase(key);
    for (const auto* const keys : {&changes.released_keys, &changes.recovered_keys, &changes.erased_keys}) {
      for (const std::string& key : *keys) names->erase(key);
    }
  }
}

std::optional<Claimed> SeenNames::recall(const Claim& claim) const {
  for (const Names* const names : {&recent_, &older_}) {
    const auto found = names->find(claim.name.key);
    if (found == names->end() || found->second.secret_hash != hash_of(claim.secret)) continue;
    const Seen& seen = found->second;
    return Claimed{claim.request_id, Claimed::Status::Known, seen.shown, seen.has_recovery_code, seen.rating};
  }
  return std::nullopt;
}

}  // namespace tenwide::store

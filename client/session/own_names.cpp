#include "client/session/own_names.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "common/wire/ruleset.hpp"

namespace tenwide::client {

pb::Top merged_top(rules::Ranking ranking, pb::Top own, const std::map<std::string, pb::Top>& others) {
  constexpr int kRows = 8;
  auto& entries = *own.mutable_entries();
  for (const auto& [key, other] : others) {
    if (wire::read_mode(other) != wire::read_mode(own) || other.season() != own.season()) continue;
    entries.MergeFrom(other.entries());
    if (other.more() || entries.size() > kRows) own.set_more(true);
  }
  const bool by_time = ranking == rules::Ranking::ShortestTime;
  const auto sort_key = [&](const pb::Top::Entry& entry) {
    return std::pair(by_time ? std::int64_t{entry.time_ms()} : ~entry.score(), entry.finished_at_ms());
  };
  std::sort(entries.begin(), entries.end(),
            [&](const auto& one, const auto& other) { return sort_key(one) < sort_key(other); });
  if (entries.size() > kRows) entries.DeleteSubrange(kRows, entries.size() - kRows);
  for (int row = 0; row < entries.size(); ++row) entries[row].set_rank(row + 1);
  return own;
}

}  // namespace tenwide::client

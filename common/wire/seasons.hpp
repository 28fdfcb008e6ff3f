#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "proto/protocol.pb.h"

/// How a request names a season.
namespace tenwide::wire {

inline constexpr std::string_view kCurrentSeason = "current";
inline constexpr std::string_view kAllTime = "all";
/// Every Welcome lists them all.
inline constexpr std::size_t kMostSeasons = 500;

/// The same for every way to write one season's name. It is empty for all time.
std::string season_key(std::string_view typed);

/// `seasons` has the latest first. Null if there is no such season, and so for all time.
const pb::Season* find_season(std::span<const pb::Season> seasons, std::string_view typed);
/// Why `find_season` found none.
std::string_view why_no_season(std::span<const pb::Season> seasons);

}  // namespace tenwide::wire

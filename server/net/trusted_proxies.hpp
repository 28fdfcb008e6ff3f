#pragma once

#include <algorithm>
#include <vector>

#include "server/ip/ip_range.hpp"

namespace tenwide::net {

/// The proxies whose word on who their visitors are is believed.
struct TrustedProxies {
  std::vector<ip::IpRange> ranges;

  [[nodiscard]] bool contains(const ip::IpAddress& address) const {
    return std::ranges::any_of(ranges, [&](const ip::IpRange& range) { return range.contains(address); });
  }
};

}  // namespace tenwide::net

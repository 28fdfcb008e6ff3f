#pragma once

#include <algorithm>
#include <string_view>

namespace tenwide {

/// Takes what comes before `separator` off the front, with the separator. Without one, it takes everything.
constexpr std::string_view cut_before(std::string_view& rest, std::string_view separator) {
  const std::string_view head = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), head.size() + separator.size()));
  return head;
}

}  // namespace tenwide

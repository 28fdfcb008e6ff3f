#pragma once

#include <map>
#include <string>
#include <string_view>

/// Reading a request's target.
namespace tenwide::web {

using Query = std::map<std::string, std::string>;

/// A stray percent sign stands for itself, as it does in browsers. In a path, so does a plus sign.
std::string url_decoded(std::string_view encoded, char for_plus = ' ');

/// Takes what comes before `separator` off the front, with the separator.
std::string_view take_until(std::string_view& rest, char separator);

Query parse_query(std::string_view query);

}  // namespace tenwide::web

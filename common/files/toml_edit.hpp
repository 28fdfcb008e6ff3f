#pragma once

#include <string>
#include <string_view>

namespace tenwide::files {

// Changes to one key of a TOML text that leave the rest, with its comments and spacing, as it is. A key is
// `name` or `table.name` in lower case, and matches in any case. Text that is not TOML is a FileError.

/// `value` is written as TOML. A key or a table that is absent is added.
std::string with_toml_value(std::string text, std::string_view key, std::string_view value);
/// A key of an inline table is not removed.
std::string without_toml_key(std::string text, std::string_view key);

}  // namespace tenwide::files

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tenwide::text {

/// Nothing, unless `utf8` is valid.
std::optional<std::u32string> decode(std::string_view utf8);
std::string encode(std::u32string_view characters);

/// A control, formatting, private or unassigned character, or one that is drawn as nothing.
bool is_invisible(char32_t character);
bool is_space(char32_t character);
/// An accent or other mark that is drawn on the character before it.
bool is_mark(char32_t character);

/// Chinese, Japanese or Korean, with their punctuation.
bool is_east_asian(char32_t character);

/// Where each cluster ends. A cluster is what a reader takes for one character: a letter with its marks, an
/// Indic conjunct, a flag, or an emoji with its skin tone.
std::vector<std::size_t> cluster_ends(std::u32string_view characters);
/// It has letters of a script such as Arabic or Hebrew, and none that go from left to right.
bool is_right_to_left(std::u32string_view characters);

/// Safe for a terminal, a log line or a protobuf string: bad bytes and invisible characters become U+FFFD,
/// and after `most` characters the rest becomes an ellipsis.
std::string printable(std::string_view untrusted, std::size_t most = 200);

/// Without spaces of any script at either end. Bad UTF-8 is returned as it is.
std::string trimmed(std::string_view utf8);

inline constexpr std::size_t kLongestMessage = 200;

/// A chat message, an announcement or a reason, as others may be shown it. Nothing if it is not UTF-8, or is
/// too long.
std::optional<std::string> tidy_message(std::string_view typed);

/// The columns that valid text takes in a terminal.
std::size_t display_width(std::string_view utf8);

}  // namespace tenwide::text

#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/rules/game.hpp"

namespace tenwide::rules {

inline constexpr std::size_t kMaxScriptBytes = std::size_t{4} << 20;

/// Its message names the line and the cause, and is safe to print.
class ScriptError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Plays a script as docs/rules.md describes it, and returns the game where it ends. Throws ScriptError.
Game run_script(std::string_view script);

/// The words of one line of a script, without its comment.
std::vector<std::string_view> script_words(std::string_view line);

}  // namespace tenwide::rules

#pragma once

#include <string>
#include <utility>
#include <variant>

namespace tenwide::replay {

enum class Fault { NotAReplay, CutOff, Altered, NewerFormat, NewerRules, TooLarge };

struct ReplayError {
  Fault fault = Fault::Altered;
  std::string message;  ///< In English.
};

inline ReplayError altered(const std::string& sign) {
  return {Fault::Altered, "the replay has been altered or damaged: " + sign};
}

/// A value, or why there is none: the part of C++23's std::expected that is needed here.
template <typename T>
class [[nodiscard]] Expected {
 public:
  Expected(T value) : held_(std::move(value)) {}
  Expected(ReplayError error) : held_(std::move(error)) {}

  explicit operator bool() const { return std::holds_alternative<T>(held_); }
  [[nodiscard]] const T& value() const& { return std::get<T>(held_); }
  [[nodiscard]] T value() && { return std::get<T>(std::move(held_)); }
  [[nodiscard]] const ReplayError& error() const { return std::get<ReplayError>(held_); }

 private:
  std::variant<T, ReplayError> held_;
};

}  // namespace tenwide::replay

#pragma once

#include <stdexcept>
#include <string>

namespace tenwide::replay {

enum class Fault { NotAReplay, CutOff, Altered, NewerFormat, NewerRules, TooLarge };

/// Its message says, in English, which fault it is.
class ReplayError : public std::runtime_error {
 public:
  ReplayError(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

[[noreturn]] inline void throw_altered(const std::string& sign) {
  throw ReplayError(Fault::Altered, "the replay has been altered or damaged: " + sign);
}

}  // namespace tenwide::replay

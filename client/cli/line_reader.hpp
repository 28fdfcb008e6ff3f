#pragma once

#include <optional>
#include <string>

namespace tenwide::cli {

/// Standard input by the line, without blocking.
class LineReader {
 public:
  /// Whether `take` can be called. Throws for a line of more than 1 MiB.
  bool ready();
  /// Nothing at the end of input.
  std::optional<std::string> take();

 private:
  std::string unread_;
  bool ended_ = false;
};

}  // namespace tenwide::cli

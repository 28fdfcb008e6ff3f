#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/temp_folder.hpp"

namespace tenwide::test {

/// How long a test waits for something that should happen at once. It bounds a failure; it measures nothing.
inline constexpr std::chrono::seconds kPatience{60};

using Arguments = std::vector<std::string>;
/// Changes to this process's environment. An empty value unsets the variable.
using Environment = std::map<std::string, std::string>;

/// The path of one of the programs that this build made.
std::string program(std::string_view name);

/// Settings, identities and data under `home`, away from the real user's.
Environment home_in(const std::filesystem::path& home);

/// Asks until the answer is yes, or until patience runs out.
bool eventually(const std::function<bool()>& condition);

/// A child process. It is killed when this object, or the thread that made it, ends.
class Process {
 public:
  explicit Process(const Arguments& command, const Environment& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t pid() const { return pid_; }
  void write(std::string_view input) const;
  void close_input();
  /// Without its line feed. Nothing at the end of output, or when patience runs out.
  std::optional<std::string> read_line();
  std::string read_to_end();
  /// All that it has written to standard error so far.
  [[nodiscard]] std::string errors() const;

  void signal(int number) const;
  /// Its exit status, or 128 plus the signal that ended it. Throws when patience runs out.
  int wait();
  bool running();

 private:
  bool read_more();

  TempFolder folder_;
  pid_t pid_ = -1;
  int input_ = -1;
  int output_ = -1;
  std::string unread_;
  std::optional<int> status_;
};

struct Finished {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a command to its end. The input must fit in a socket's buffer.
Finished run(const Arguments& command, std::string_view input = "", const Environment& environment = {});

}  // namespace tenwide::test

#pragma once

#include <sys/types.h>

#include <chrono>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/base/file_descriptor.hpp"

namespace tenwide::cli {

/// Its message says what the engine did, and is safe to print.
class EngineError : public std::runtime_error {
 public:
  explicit EngineError(const std::string& what_it_did) : std::runtime_error("the engine " + what_it_did) {}
};

/// The engine works, but has no move that can be played. By TBP it forfeits this game.
class EngineForfeit : public EngineError {
 public:
  using EngineError::EngineError;
};

/// A shell command that reads and writes lines. Its standard error is ours. Failures throw EngineError.
class EngineProcess {
 public:
  /// `timeout` is the longest that one exchange may take.
  EngineProcess(const std::string& command, std::chrono::seconds timeout);
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  /// Closes its input, gives it a moment to exit, and then kills it and all that it has started.
  ~EngineProcess();

  /// Starts the clock of an exchange. `awaited` names its answer, for messages.
  void expect(std::string_view awaited);
  void write_line(std::string line);
  std::string read_line();

 private:
  using Clock = std::chrono::steady_clock;

  static void open_pipe(FileDescriptor& read_end, FileDescriptor& write_end);
  void await(const FileDescriptor& descriptor, short event) const;
  [[nodiscard]] std::string how_it_ended() const;

  std::chrono::seconds timeout_;
  Clock::time_point deadline_;
  std::string awaited_;
  pid_t pid_ = -1;
  FileDescriptor input_;
  FileDescriptor output_;
  std::string unread_;
};

}  // namespace tenwide::cli

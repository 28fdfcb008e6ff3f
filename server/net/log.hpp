#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "server/net/loop.hpp"

namespace tenwide::net {

enum class LogLevel : std::uint8_t { Debug, Info, Warning, Error, Off };

/// What an exception of any type says.
std::string text_of(const std::exception_ptr& fault);

/// Lines on standard error. A thread of its own writes them, so a blocked pipe cannot stall a game.
/// Whatever a line holds, it stays one line and cannot drive a terminal.
class Log {
 public:
  static constexpr int kLinesPerAddress = 10;
  static constexpr int kLinesAboutPeers = 200;

  Log(Loop& loop, LogLevel level);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();

  void set_level(LogLevel level);

  /// Any thread may call it.
  void write(LogLevel level, std::string_view line);

  /// For whatever a peer can cause. In one minute it writes at most kLinesPerAddress and kLinesAboutPeers,
  /// and then how many it left out.
  void about(const std::string& address, LogLevel level, std::string_view line);

 private:
  struct Sink;
  void end_minute();

  Loop& loop_;
  std::atomic<LogLevel> level_ = LogLevel::Off;
  std::unique_ptr<Sink> sink_;
  Timer minute_;
  std::map<std::string, int> lines_by_address_;
  int lines_ = 0;
  std::uint64_t left_out_ = 0;
};

}  // namespace tenwide::net

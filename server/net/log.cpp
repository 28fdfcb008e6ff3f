#include "server/net/log.hpp"

#include <spdlog/async_logger.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/fmt/fmt.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

#include "common/text/unicode.hpp"

namespace tenwide::net {

std::string text_of(const std::exception_ptr& fault) {
  try {
    std::rethrow_exception(fault);
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception of an unknown type";
  }
}

struct Log::Sink {
  static constexpr std::size_t kQueuedLines = 512;

  /// The thread writes its last lines and ends before the logger that it uses goes.
  ~Sink() { thread.reset(); }

  std::shared_ptr<spdlog::details::thread_pool> thread =
      std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
  std::shared_ptr<spdlog::logger> logger =
      std::make_shared<spdlog::async_logger>("tenwide", std::make_shared<spdlog::sinks::stderr_sink_mt>(),
                                             thread, spdlog::async_overflow_policy::overrun_oldest);
};

Log::Log(Loop& loop, LogLevel level) : loop_(loop), minute_(loop.timers(), [this] { end_minute(); }) {
  set_level(level);
}

Log::~Log() {
  end_minute();
}

void Log::set_level(LogLevel level) {
  // Before the level, which is what keeps other threads from a sink that is not there.
  if (level != LogLevel::Off && !sink_) {
    sink_ = std::make_unique<Sink>();
    sink_->logger->set_level(spdlog::level::trace);
    sink_->logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
  }
  level_ = level;
}

void Log::write(LogLevel level, std::string_view line) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  if (level < level_) return;
  const std::string safe = text::printable(line, 600);
  sink_->logger->log(kLevels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(safe));
}

void Log::about(const std::string& address, LogLevel level, std::string_view line) {
  if (level < level_) return;
  minute_.set_if_idle(loop_.now() + kMinute);
  if (lines_ >= kLinesAboutPeers || ++lines_by_address_[address] > kLinesPerAddress) {
    ++left_out_;
    return;
  }
  ++lines_;
  write(level, fmt::format("{}: {}", address, line));
}

void Log::end_minute() {
  if (left_out_ > 0) write(LogLevel::Warning, fmt::format("left out {} more lines about peers", left_out_));
  lines_by_address_.clear();
  lines_ = 0;
  left_out_ = 0;
}

}  // namespace tenwide::net

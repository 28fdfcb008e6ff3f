#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "common/bot/bot.hpp"
#include "server/hall/host.hpp"

namespace tenwide::app {

/// Thinks for the server's bots, in turn, away from the loop.
class BotThread {
 public:
  /// All three are called on the bots' thread. `Fail` gets an exception from either of the others.
  using Search = std::function<std::optional<bot::Move>(bot::Level, const rules::Board&, const bot::Budget&)>;
  using Deliver = std::function<void(std::uint64_t request_id, std::vector<rules::Action>)>;
  using Fail = std::function<void(const std::exception_ptr&)>;

  BotThread(Search search, Deliver deliver, Fail fail);
  BotThread(const BotThread&) = delete;
  BotThread& operator=(const BotThread&) = delete;
  ~BotThread();

  void ask(hall::BotQuestion question);

 private:
  void run();

  Search search_;
  Deliver deliver_;
  Fail fail_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<hall::BotQuestion> questions_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace tenwide::app

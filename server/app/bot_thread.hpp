#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "common/rules/action.hpp"
#include "server/hall/host.hpp"

namespace tenwide::app {

/// Thinks for the server's bots, in turn, away from the loop.
class BotThread {
 public:
  /// Called on the bots' thread.
  using Deliver = std::function<void(std::uint64_t ticket, std::vector<rules::Action>)>;

  explicit BotThread(Deliver deliver);
  BotThread(const BotThread&) = delete;
  BotThread& operator=(const BotThread&) = delete;
  ~BotThread();

  void ask(hall::BotQuestion question);

 private:
  void run();

  Deliver deliver_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<hall::BotQuestion> questions_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace tenwide::app

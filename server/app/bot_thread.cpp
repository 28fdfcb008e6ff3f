#include "server/app/bot_thread.hpp"

#include <sys/resource.h>

#include <utility>

namespace tenwide::app {

BotThread::BotThread(Search search, Deliver deliver, Fail fail)
    : search_(std::move(search)),
      deliver_(std::move(deliver)),
      fail_(std::move(fail)),
      thread_([this] { run(); }) {}

BotThread::~BotThread() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void BotThread::ask(hall::BotQuestion question) {
  {
    const std::lock_guard lock(mutex_);
    questions_.push_back(std::move(question));
  }
  wake_.notify_one();
}

void BotThread::run() {
#ifdef __linux__
  // On one core, people come first. Linux alone applies this to the calling thread only.
  ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + 5);
#endif
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !questions_.empty(); });
    if (stopping_) return;
    const hall::BotQuestion question = std::move(questions_.front());
    questions_.pop_front();
    // With a queue, each thinks less rather than all playing slower than they were told to.
    bot::Budget budget;
    budget.time /= static_cast<std::int64_t>(1 + questions_.size());
    lock.unlock();
    try {
      auto move = search_(static_cast<bot::Level>(question.level), question.board, budget);
      deliver_(question.request_id, move ? std::move(move->actions) : std::vector<rules::Action>{});
    } catch (...) {
      fail_(std::current_exception());
    }
    lock.lock();
  }
}

}  // namespace tenwide::app

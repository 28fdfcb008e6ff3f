#include "server/store/worker.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace tenwide::store {
namespace {

using namespace std::chrono_literals;

/// How often it looks for operators' changes while nothing is asked.
constexpr auto kWatchInterval = 500ms;
/// After storing results, it lets more gather, which then share their pages and one fsync. It waits longer
/// while they come several at a time. Any request that someone is waiting on ends the wait.
constexpr auto kShortGathering = 40ms;
constexpr auto kLongGathering = 300ms;
constexpr auto kDrainTime = 5s;
constexpr auto kDrainPause = 100ms;

bool is_record(const Request& request) {
  return std::holds_alternative<Record>(request);
}

bool is_unstored(const Event& event) {
  if (const auto* checkpointed = std::get_if<Checkpointed>(&event)) return !checkpointed->stored;
  const auto* recorded = std::get_if<Recorded>(&event);
  return recorded != nullptr && !recorded->stored;
}

}  // namespace

Worker::Worker(Store store, Deliver deliver)
    : store_(std::move(store)), deliver_(std::move(deliver)), thread_([this] { run(); }) {}

Worker::~Worker() {
  stop();
}

void Worker::ask(Request request) {
  std::unique_lock lock(mutex_);
  if (stopping_) return;
  const bool was_due = due();
  urgent_ = urgent_ || !(is_record(request) || std::holds_alternative<Forget>(request));
  queue_.push_back(std::move(request));
  const bool wake = due() && !was_due;
  lock.unlock();
  if (wake) wake_.notify_one();
}

void Worker::hold() {
  const std::lock_guard lock(mutex_);
  holding_ = true;
}

bool Worker::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  if (thread_.joinable()) thread_.join();
  return drained_;
}

bool Worker::due() const {
  return stopping_ || (!holding_ && (gathering_ ? urgent_ : !queue_.empty()));
}

void Worker::run() {
  for (std::ptrdiff_t results = 0;;) {
    std::unique_lock lock(mutex_);
    gathering_ = results > 0;
    const auto gathering_time = results > 1 ? kLongGathering : kShortGathering;
    wake_.wait_for(lock, gathering_ ? gathering_time : kWatchInterval, [&] { return due(); });
    if (stopping_) break;
    urgent_ = false;
    const std::vector<Request> batch = holding_ ? std::vector<Request>() : std::exchange(queue_, {});
    lock.unlock();
    if (std::vector<Event> events = store_.serve_all(batch); !events.empty()) deliver_(std::move(events));
    results = std::ranges::count_if(batch, is_record);
  }
  finish(queue_);
}

void Worker::finish(const std::vector<Request>& last) {
  const auto deadline = std::chrono::steady_clock::now() + kDrainTime;
  std::vector<Event> events = store_.serve_all(last);
  while (store_.failing() && std::ranges::any_of(events, is_unstored) &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kDrainPause);
    events = store_.serve_all(last);
  }
  drained_ = std::ranges::none_of(events, is_unstored);
  if (!events.empty()) deliver_(std::move(events));
}

}  // namespace tenwide::store

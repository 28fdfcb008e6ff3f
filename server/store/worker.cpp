#include "server/store/worker.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

namespace tenwide::store {
namespace {

using namespace std::chrono_literals;

/// How often it looks for the operator's changes and orders while nothing is asked.
constexpr auto kWatchInterval = 100ms;
/// The same for a failing store, which each look also probes.
constexpr auto kProbeInterval = 500ms;
/// After storing results, it lets more gather, which then share their pages and one fsync. It waits longer
/// while they come several at a time. Any request that someone is waiting on ends the wait.
constexpr auto kShortGathering = 40ms;
constexpr auto kLongGathering = 300ms;
constexpr auto kDrainTime = 5s;
constexpr auto kDrainPause = 100ms;

bool is_record(const Request& request) {
  return std::holds_alternative<Record>(request);
}

bool is_unstored(const StoreResponse& response) {
  if (const auto* checkpointed = std::get_if<Checkpointed>(&response)) return !checkpointed->stored;
  const auto* recorded = std::get_if<Recorded>(&response);
  return recorded != nullptr && !recorded->stored && !recorded->taken_over;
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

void Worker::set_retention(const Retention& retention) {
  const std::lock_guard lock(mutex_);
  new_retention_ = retention;
}

void Worker::record_link(std::string link) {
  const std::lock_guard lock(mutex_);
  new_link_ = std::move(link);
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
  auto next_probe = std::chrono::steady_clock::now();
  for (std::ptrdiff_t results = 0;;) {
    std::unique_lock lock(mutex_);
    gathering_ = results > 0;
    const auto gathering_time = results > 1 ? kLongGathering : kShortGathering;
    const auto idle_time = store_.failing() ? kProbeInterval : kWatchInterval;
    wake_.wait_for(lock, gathering_ ? gathering_time : idle_time, [&] { return due(); });
    if (const auto retention = std::exchange(new_retention_, {})) store_.set_retention(*retention);
    if (stopping_) break;
    urgent_ = false;
    std::vector<Request> batch = holding_ ? std::vector<Request>() : std::exchange(queue_, {});
    const auto link = std::exchange(new_link_, {});
    lock.unlock();
    if (link) store_.record_link(*link);
    // An empty batch probes a failing store, and a stream of reads would leave none.
    if (store_.failing() && !batch.empty() && std::chrono::steady_clock::now() >= next_probe) {
      serve({});
      next_probe = std::chrono::steady_clock::now() + kProbeInterval;
    }
    results = std::ranges::count_if(batch, is_record);
    serve(std::move(batch));
  }
  finish();
}

void Worker::serve(std::vector<Request> batch) {
  std::vector<StoreResponse> responses = store_.serve_all(batch);
  auto request = batch.begin();
  for (const StoreResponse& response : responses) {
    const auto* recorded = std::get_if<Recorded>(&response);
    if (recorded == nullptr) continue;
    request = std::find_if(request, batch.end(), is_record);
    if (!is_unstored(response)) {
      refused_.erase(recorded->game_id);
    } else {
      refused_[recorded->game_id] = std::get<Record>(std::move(*request));
    }
    ++request;
  }
  if (!responses.empty()) deliver_(std::move(responses));
}

void Worker::finish() {
  std::vector<Request> last;
  last.reserve(refused_.size() + queue_.size());
  for (auto& [game_id, record] : refused_) last.emplace_back(std::move(record));
  std::ranges::move(queue_, std::back_inserter(last));

  const auto deadline = std::chrono::steady_clock::now() + kDrainTime;
  for (;; std::this_thread::sleep_for(kDrainPause)) {
    std::vector<StoreResponse> responses = store_.serve_all(last);
    drained_ = std::ranges::none_of(responses, is_unstored) && !store_.has_writes_to_repeat();
    if (!drained_ && store_.failing() && std::chrono::steady_clock::now() < deadline) continue;
    if (!responses.empty()) deliver_(std::move(responses));
    return;
  }
}

}  // namespace tenwide::store

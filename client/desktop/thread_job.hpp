#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "client/ui/services.hpp"

namespace tenwide::ui {

/// Destroying it waits for the work to end.
template <typename Value>
class ThreadJob : public Job<Value> {
 public:
  explicit ThreadJob(std::future<std::unique_ptr<Value>> result) : result_(std::move(result)) {}

  std::optional<Value> poll() override {
    if (result_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return std::nullopt;
    return std::optional<Value>(std::in_place, std::move(*result_.get()));
  }

 private:
  /// On the heap, because g++ 12 warns falsely of a bad free in a future that holds a variant.
  std::future<std::unique_ptr<Value>> result_;
};

/// Runs `work` on a thread of its own. If no thread can be started, the first `poll` does the work.
template <typename Work, typename Value = std::invoke_result_t<Work>>
std::unique_ptr<Job<Value>> start_job(Work work) {
  return std::make_unique<ThreadJob<Value>>(
      std::async(std::launch::async | std::launch::deferred,
                 [work = std::move(work)] { return std::make_unique<Value>(work()); }));
}

}  // namespace tenwide::ui

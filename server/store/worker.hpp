#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/store/store.hpp"

namespace tenwide::store {

/// Runs a Store on a thread of its own. Whatever is queued is served in one transaction.
class Worker {
 public:
  /// Called on the worker's thread, after the commit, with one or more responses in order.
  using Deliver = std::function<void(std::vector<StoreResponse>)>;

  Worker(Store store, Deliver deliver);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Never waits for the database. Does nothing after `stop`.
  void ask(Request request);

  /// For whatever is asked from now on.
  void set_retention(const Retention& retention);
  void record_link(std::string link);

  /// Keeps what is asked from now on for `stop`. Call it before the last requests, which nobody will repeat.
  void hold();

  /// Serves what is queued and every result that has been refused so far, trying for a few seconds if writes
  /// fail, and ends the thread. Returns false if some of it could not be stored.
  bool stop();

 private:
  [[nodiscard]] bool due() const;
  void run();
  void serve(std::vector<Request> batch);
  void finish();

  Store store_;
  Deliver deliver_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Request> queue_;
  /// By game id. Whoever asked may stop before hearing of the refusal, and so never ask again.
  std::map<std::string, Record> refused_;
  std::optional<Retention> new_retention_;
  std::optional<std::string> new_link_;
  bool gathering_ = false;
  bool urgent_ = false;
  bool holding_ = false;
  bool stopping_ = false;
  bool drained_ = true;
  std::thread thread_;
};

}  // namespace tenwide::store

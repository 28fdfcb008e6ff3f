#pragma once

#include <functional>
#include <memory>
#include <queue>
#include <vector>

#include "common/base/file_descriptor.hpp"
#include "tests/bench/people/person.hpp"

namespace tenwide::bench {

/// Many people on one thread.
class Crowd {
 public:
  explicit Crowd(const Venue& venue);

  /// Adds them a few at a time, and returns when all have arrived.
  void add(const std::vector<Pastime>& pastimes);
  void get_ready();

  /// These throw if the server refuses or drops anyone.
  void run(double seconds);
  /// Also throws if that takes over a minute.
  void run_until(const std::function<bool(const Person&)>& true_of_all, std::size_t first = 0);
  PeopleCounters measure(double seconds);

 private:
  struct Entry {
    std::unique_ptr<Person> person;
    Micros wakes_at = INT64_MAX;
  };
  using Alarm = std::pair<Micros, std::size_t>;

  void wake(std::size_t index);

  Venue venue_;
  PeopleCounters counters_;
  FileDescriptor poller_;
  std::vector<Entry> people_;
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms_;
};

}  // namespace tenwide::bench

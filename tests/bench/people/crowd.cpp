#include "tests/bench/people/crowd.hpp"

#include <algorithm>
#include <stdexcept>

namespace tenwide::bench {

Crowd::Crowd(const Venue& venue) : venue_(venue), poller_(::epoll_create1(EPOLL_CLOEXEC)) {}

void Crowd::add(const std::vector<Pastime>& pastimes) {
  constexpr std::size_t kAtOnce = 100;
  for (std::size_t first = people_.size(); const Pastime& pastime : pastimes) {
    const std::size_t index = people_.size();
    people_.push_back({std::make_unique<Person>(venue_, pastime, counters_, index + 1)});
    epoll_event event{.events = EPOLLIN, .data = {.u64 = index}};
    ::epoll_ctl(poller_.get(), EPOLL_CTL_ADD, people_.back().person->descriptor(), &event);
    wake(index);
    if (people_.size() - first < kAtOnce && &pastime != &pastimes.back()) continue;
    run_until(&Person::arrived, std::exchange(first, people_.size()));
  }
}

void Crowd::get_ready() {
  for (const Entry& entry : people_) entry.person->get_ready();
}

void Crowd::wake(std::size_t index) {
  Entry& entry = people_[index];
  const Micros due = entry.person->wake(micros_now());
  if (std::exchange(entry.wakes_at, due) != due) alarms_.emplace(due, index);
}

void Crowd::run(double seconds) {
  constexpr int kWakesInOneTurn = 64;
  const Micros end = micros_now() + static_cast<Micros>(seconds * kMicrosInSecond);
  for (Micros now = micros_now(); now < end; now = micros_now()) {
    for (int woken = 0; woken < kWakesInOneTurn && !alarms_.empty() && alarms_.top().first <= now;) {
      const auto [due, index] = alarms_.top();
      alarms_.pop();
      if (people_[index].wakes_at != due) continue;
      people_[index].wakes_at = INT64_MAX;
      wake(index);
      ++woken;
    }
    const Micros next = alarms_.empty() ? end : std::min(end, alarms_.top().first);
    for (const epoll_event& event : wait_for_events(poller_.get(), next - micros_now())) {
      people_[event.data.u64].person->read();
      wake(event.data.u64);
    }
  }
}

void Crowd::run_until(const std::function<bool(const Person&)>& true_of_all, std::size_t first) {
  const Micros end = micros_now() + 60 * kMicrosInSecond;
  for (; first < people_.size(); ++first) {
    while (!true_of_all(*people_[first].person)) {
      if (micros_now() > end) throw std::runtime_error("the people are still waiting after a minute");
      run(0.005);
    }
  }
}

PeopleCounters Crowd::measure(double seconds) {
  counters_ = {};
  run(seconds);
  const Micros now = micros_now();
  for (const Entry& entry : people_) entry.person->count_overdue(now);
  return counters_;
}

}  // namespace tenwide::bench

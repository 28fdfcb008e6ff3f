#pragma once

#include <ctime>

namespace tenwide::bench {

/// Counts the processor time of the calling thread, which other work on the machine does not add to.
class CpuStopwatch {
 public:
  [[nodiscard]] double seconds() const { return now() - start_; }

 private:
  static double now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
  }

  double start_ = now();
};

}  // namespace tenwide::bench

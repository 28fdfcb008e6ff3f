#include "tests/bench/server/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "server/net/listener.hpp"

namespace tenwide::bench {
namespace {

std::filesystem::path proc_entry(pid_t process, const char* name) {
  return std::filesystem::path("/proc") / std::to_string(process) / name;
}

}  // namespace

Micros micros_now() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

void move_to(Core core) {
  static const std::vector<int> allowed = [] {
    cpu_set_t set;
    ::sched_getaffinity(0, sizeof set, &set);
    std::vector<int> cores;
    for (int number = 0; number < CPU_SETSIZE; ++number) {
      if (CPU_ISSET(number, &set)) cores.push_back(number);
    }
    return cores;
  }();
  cpu_set_t set;
  CPU_ZERO(&set);
  CPU_SET(core == Core::Server ? allowed.front() : allowed.back(), &set);
  ::sched_setaffinity(0, sizeof set, &set);
}

std::unique_ptr<test::ServerProcess> start_server(const std::filesystem::path& data,
                                                  const std::string& program,
                                                  const test::Arguments& arguments) {
  net::raise_descriptor_limit();
  std::signal(SIGPIPE, SIG_IGN);
  move_to(Core::Server);
  auto server = std::make_unique<test::ServerProcess>(data, arguments, 0, program);
  move_to(Core::Clients);
  return server;
}

void give_second_core(pid_t server) {
  cpu_set_t clients;
  ::sched_getaffinity(0, sizeof clients, &clients);
  for (const auto& task : std::filesystem::directory_iterator(proc_entry(server, "task"))) {
    const pid_t thread = std::stoi(task.path().filename());
    if (thread != server) ::sched_setaffinity(thread, sizeof clients, &clients);
  }
}

std::span<const epoll_event> wait_for_events(int poller, Micros timeout) {
  thread_local std::array<epoll_event, 256> events;
  timeout = std::max<Micros>(0, timeout);
  // Whole milliseconds would bunch the inputs, and spare the server wake-ups.
  const timespec exact{.tv_sec = timeout / kMicrosInSecond, .tv_nsec = timeout % kMicrosInSecond * 1000};
  int count = ::epoll_pwait2(poller, events.data(), events.size(), &exact, nullptr);
  if (count < 0 && errno != EINTR)
    count = ::epoll_wait(poller, events.data(), events.size(), static_cast<int>((timeout + 999) / 1000));
  return std::span(events).first(std::max(count, 0));
}

double cpu_seconds_of(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
    throw std::runtime_error("the process that was being measured has gone");
  }
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double resident_kib_of(pid_t process) {
  double pages = 0;
  double resident = 0;
  std::ifstream(proc_entry(process, "statm")) >> pages >> resident;
  return resident * static_cast<double>(::sysconf(_SC_PAGESIZE)) / 1024;
}

std::int64_t descriptors_of(pid_t process) {
  return std::distance(std::filesystem::directory_iterator(proc_entry(process, "fd")), {});
}

}  // namespace tenwide::bench

#pragma once

#include <sys/epoll.h>
#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "tests/support/server_process.hpp"

/// Cores, clocks and what a process uses, on Linux.
namespace tenwide::bench {

using Micros = std::int64_t;
inline constexpr Micros kMicrosInSecond = 1'000'000;

Micros micros_now();

/// The first and the last of the cores that this process was allowed at its start.
enum class Core { Server, Clients };
void move_to(Core core);

/// Starts the real server, with its default limits, on its core, and moves this thread to the other.
std::unique_ptr<test::ServerProcess> start_server(
    const std::filesystem::path& data, const std::string& program = test::program("tenwide-server"),
    const test::Arguments& arguments = {});
/// Leaves the game's thread on its core, and moves the server's others to the clients'.
void give_second_core(pid_t server);

/// Waits for up to `timeout`, to the microsecond. The events last until this thread's next call.
std::span<const epoll_event> wait_for_events(int poller, Micros timeout);

/// Of all its threads, in the kernel and out of it.
double cpu_seconds_of(pid_t process);
double resident_kib_of(pid_t process);
std::int64_t descriptors_of(pid_t process);

}  // namespace tenwide::bench

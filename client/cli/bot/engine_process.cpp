#include "client/cli/bot/engine_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>
#include <thread>

namespace tenwide::cli {
namespace {

constexpr std::size_t kLongestEngineLine = std::size_t{1} << 20;
constexpr std::chrono::milliseconds kTimeToExit{500};

EngineError cannot_start(int error) {
  return EngineError("could not be started: " + std::generic_category().message(error));
}

/// In a process group of its own, so that whatever it starts can be ended with it.
pid_t spawn_shell(std::string command, int input, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  std::string shell = "/bin/sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
  pid_t pid = -1;
  const int error = posix_spawn(&pid, shell.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw cannot_start(error);
  return pid;
}

/// It leaves the child unreaped, so that its id still names its process group.
std::optional<siginfo_t> wait_for_exit(pid_t pid) {
  constexpr std::chrono::milliseconds kStep{5};
  for (auto left = kTimeToExit; left.count() > 0; left -= kStep) {
    siginfo_t info{};
    if (waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    if (info.si_pid == pid) return info;
    std::this_thread::sleep_for(kStep);
  }
  return std::nullopt;
}

}  // namespace

void EngineProcess::open_pipe(FileDescriptor& read_end, FileDescriptor& write_end) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start(errno);
  read_end.reset(ends[0]);
  write_end.reset(ends[1]);
}

EngineProcess::EngineProcess(const std::string& command, std::chrono::seconds timeout) : timeout_(timeout) {
  std::signal(SIGPIPE, SIG_IGN);
  FileDescriptor its_input;
  FileDescriptor its_output;
  open_pipe(its_input, input_);
  open_pipe(output_, its_output);
  fcntl(input_.get(), F_SETFL, O_NONBLOCK);
  pid_ = spawn_shell(command, its_input.get(), its_output.get());
}

EngineProcess::~EngineProcess() {
  input_.reset();
  wait_for_exit(pid_);
  kill(-pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void EngineProcess::expect(std::string_view awaited) {
  awaited_ = awaited;
  deadline_ = Clock::now() + timeout_;
}

void EngineProcess::write_line(std::string line) {
  line += '\n';
  for (std::string_view rest = line; !rest.empty();) {
    await(input_, POLLOUT);
    const ssize_t written = write(input_.get(), rest.data(), rest.size());
    if (written < 0 && errno != EAGAIN && errno != EINTR) throw EngineError(how_it_ended());
    if (written > 0) rest.remove_prefix(written);
  }
}

std::string EngineProcess::read_line() {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    if (unread_.size() > kLongestEngineLine) throw EngineError("wrote a line of more than 1 MiB");
    await(output_, POLLIN);
    std::array<char, 4096> bytes{};
    const ssize_t count = read(output_.get(), bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) throw EngineError(how_it_ended());
    unread_.append(bytes.data(), count);
    end = unread_.find('\n', unread_.size() - count);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void EngineProcess::await(const FileDescriptor& descriptor, short event) const {
  for (auto now = Clock::now(); now < deadline_; now = Clock::now()) {
    pollfd wanted{.fd = descriptor.get(), .events = event};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - now);
    if (poll(&wanted, 1, static_cast<int>(left.count())) > 0) return;
  }
  throw EngineError(
      fmt::format("timed out: it sent no {} within {} s (see --engine-timeout)", awaited_, timeout_.count()));
}

std::string EngineProcess::how_it_ended() const {
  const auto end = wait_for_exit(pid_);
  if (!end) return fmt::format("closed its input or output before its {}", awaited_);
  // The shell reports a command's death by a signal as a status above 128.
  const int signal = end->si_code == CLD_EXITED ? end->si_status - 128 : end->si_status;
  if (signal <= 0 || signal >= NSIG)
    return fmt::format("exited with status {} before its {}", end->si_status, awaited_);
  return fmt::format("crashed ({}) before its {}", strsignal(signal), awaited_);
}

}  // namespace tenwide::cli

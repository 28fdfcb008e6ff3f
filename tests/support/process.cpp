#include "tests/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>
#include <utility>

namespace tenwide::test {
namespace {

Arguments environment_with(const Environment& changes) {
  Arguments entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!changes.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

std::vector<char*> c_strings(const Arguments& strings) {
  std::vector<char*> pointers;
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string program(std::string_view name) {
  return std::filesystem::path(TENWIDE_BIN_DIR) / name;
}

Environment home_in(const std::filesystem::path& home) {
  return {{"HOME", home}, {"XDG_CONFIG_HOME", home / "config"}, {"XDG_DATA_HOME", home / "data"}};
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

Process::Process(const Arguments& command, const Environment& environment) {
  const Arguments variables = environment_with(environment);
  const auto argv = c_strings(command);
  const auto envp = c_strings(variables);
  // The input is a socket, so that writing to a child that has gone raises no SIGPIPE.
  std::array<int, 2> in{};
  std::array<int, 2> out{};
  const int errors = ::open((folder_ / "errors").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (errors < 0 || ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, in.data()) != 0 ||
      ::pipe2(out.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("no descriptors to start " + command.front());
  }
  pid_ = ::fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (pid_ == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(in[0], STDIN_FILENO);
    ::dup2(out[1], STDOUT_FILENO);
    ::dup2(errors, STDERR_FILENO);
    ::execvpe(argv[0], argv.data(), envp.data());
    ::_exit(127);
  }
  for (const int childs : {in[0], out[1], errors}) ::close(childs);
  input_ = in[1];
  output_ = out[0];
}

Process::~Process() {
  if (!status_) {
    signal(SIGKILL);
    ::waitpid(pid_, nullptr, 0);
  }
  close_input();
  ::close(output_);
}

void Process::write(std::string_view input) const {
  ::send(input_, input.data(), input.size(), MSG_NOSIGNAL);
}

void Process::close_input() {
  if (input_ >= 0) ::close(std::exchange(input_, -1));
}

bool Process::read_more() {
  pollfd readable{.fd = output_, .events = POLLIN};
  if (::poll(&readable, 1, static_cast<int>(std::chrono::milliseconds(kPatience).count())) <= 0) return false;
  std::array<char, 4096> block{};
  const ssize_t count = ::read(output_, block.data(), block.size());
  if (count > 0) unread_.append(block.data(), static_cast<std::size_t>(count));
  return count > 0;
}

std::optional<std::string> Process::read_line() {
  while (unread_.find('\n') == std::string::npos) {
    if (!read_more()) return std::nullopt;
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

std::string Process::read_to_end() {
  while (read_more()) {
  }
  return std::exchange(unread_, "");
}

std::string Process::errors() const {
  return contents_of(folder_ / "errors");
}

void Process::signal(int number) const {
  if (!status_) ::kill(pid_, number);
}

bool Process::running() {
  if (int status = 0; !status_ && ::waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

int Process::wait() {
  if (!eventually([this] { return !running(); }))
    throw std::runtime_error("a process did not end: " + errors());
  return *status_;
}

Finished run(const Arguments& command, std::string_view input, const Environment& environment) {
  Process process(command, environment);
  process.write(input);
  process.close_input();
  std::string output = process.read_to_end();
  return {process.wait(), std::move(output), process.errors()};
}

}  // namespace tenwide::test

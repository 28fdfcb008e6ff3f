#include "tests/support/server_process.hpp"

#include <csignal>

namespace tenwide::test {
namespace {

Arguments server_command(const std::filesystem::path& data, const Arguments& more, std::uint16_t port,
                         const std::string& path) {
  Arguments command{path, "--data", data, "--listen", "127.0.0.1:" + std::to_string(port)};
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

}  // namespace

ServerProcess::ServerProcess(const std::filesystem::path& data, const Arguments& more, std::uint16_t port,
                             const std::string& path)
    : Process(server_command(data, more, port, path)) {
  while (const auto line = read_line()) {
    if (!line->starts_with("listening on ")) continue;
    port_ = static_cast<std::uint16_t>(std::stoi(line->substr(line->rfind(':') + 1)));
    return;
  }
  throw std::runtime_error("the server did not start: " + errors());
}

int ServerProcess::stop() {
  signal(SIGTERM);
  return wait();
}

}  // namespace tenwide::test

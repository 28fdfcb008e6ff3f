#include "tests/client/cli/terminal.hpp"

#include <algorithm>
#include <stdexcept>

namespace tenwide::test {

Finished Terminal::run(Arguments arguments, std::string_view input) const {
  arguments.insert(arguments.begin(), program("tenwide-cli"));
  return test::run(arguments, input, environment);
}

std::unique_ptr<Process> Terminal::start(Arguments arguments) const {
  arguments.insert(arguments.begin(), program("tenwide-cli"));
  return std::make_unique<Process>(arguments, environment);
}

Arguments WithServer::online(Arguments arguments) const {
  arguments.insert(arguments.end(), {"--connect", server->address()});
  return arguments;
}

void WithServer::restart_server(const Arguments& more) {
  const std::uint16_t port = server->port();
  if (server->running()) server->stop();
  server.emplace(data.path(), more, port);
}

Finished WithServer::top_out(const std::string& name) const {
  return user.run(online({"play", "--name", name}), repeated("drop ", 30));
}

std::string read_board(Process& process) {
  std::string board;
  while (lines_in(board) < kBoardLines) {
    const auto line = process.read_line();
    if (!line) throw std::runtime_error("no board came: " + process.errors());
    board += *line + "\n";
  }
  return board;
}

std::string board_after(Process& process, const std::string& line) {
  process.write(line + "\n");
  return read_board(process);
}

std::ptrdiff_t locked_cells(const std::string& board) {
  return std::ranges::count_if(board.substr(0, board.find("piece")),
                               [](char c) { return c >= 'A' && c <= 'Z'; });
}

std::ptrdiff_t lines_in(const std::string& text) {
  return std::ranges::count(text, '\n');
}

std::string repeated(std::string_view text, int times) {
  std::string whole;
  while (times-- > 0) whole += text;
  return whole;
}

}  // namespace tenwide::test

#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <optional>
#include <string>

#include "tests/support/server_process.hpp"

namespace tenwide::test {

inline constexpr std::ptrdiff_t kBoardLines = 28;

/// One user's tenwide-cli, with a home of its own.
class Terminal {
 public:
  Finished run(Arguments arguments, std::string_view input = "") const;
  [[nodiscard]] std::unique_ptr<Process> start(Arguments arguments) const;

  TempFolder home;
  Environment environment = home_in(home.path());
};

/// A user and the real server.
class WithServer : public testing::Test {
 protected:
  /// Adds --connect.
  [[nodiscard]] Arguments online(Arguments arguments) const;
  /// On the same port, after SIGTERM.
  void restart_server(const Arguments& more = {});
  /// Plays a game that tops out.
  [[nodiscard]] Finished top_out(const std::string& name) const;

  Terminal user;
  TempFolder data;
  std::optional<ServerProcess> server{std::in_place, data.path()};
};

/// Throws if the output ends first.
std::string read_board(Process& process);
/// Writes a line, and reads the board that answers it.
std::string board_after(Process& process, const std::string& line);
std::ptrdiff_t locked_cells(const std::string& board);
std::ptrdiff_t lines_in(const std::string& text);
std::string repeated(std::string_view text, int times);

MATCHER_P2(Exits, status, message, "") {
  *result_listener << "status " << arg.status << ", errors: " << arg.errors;
  return arg.status == status && arg.errors.find(message) != std::string::npos;
}

}  // namespace tenwide::test

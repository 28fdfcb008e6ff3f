#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <exception>

#include "client/cli/command.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

/// Or a socket could become standard input, or be printed to.
void fill_standard_descriptors() {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
}

/// The parser reports a missing command before the word that it did not know.
std::string usage_fault(const CLI::App& app, const CLI::ParseError& error) {
  std::string words = app.get_name();
  const CLI::App* command = &app;
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    words += " " + command->get_name();
  }
  const std::vector<std::string> unknown = app.remaining(true);
  const std::string fault =
      unknown.empty() ? error.what() : fmt::format("'{}' was not expected", unknown.front());
  return fmt::format("{}\nSee '{} --help'.", text::printable(fault), words);
}

int run_command(int argc, char** argv) {
  CLI::App app("Tenwide in a terminal, and for scripts.", "tenwide-cli");
  app.set_version_flag("--version", "tenwide-cli " TENWIDE_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Examples:\n"
      "  tenwide-cli top --connect example.org\n"
      "  tenwide-cli watch Ada\n"
      "  echo 'left left drop' | tenwide-cli play --name Ada\n"
      "  tenwide-cli simulate puzzle.txt\n\n"
      "Each command has its own --help. Exit status: 0 done, 1 failed, 2 wrong usage.");
  add_modes(app);
  add_top(app);
  add_history(app);
  add_games(app);
  add_watch(app);
  add_play(app);
  add_bot(app);
  add_simulate(app);
  add_replay(app);
  add_identity(app);
  add_trust(app);

  try {
    app.parse(argc, argv);
    return 0;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    note(usage_fault(app, error));
    return kWrongUsage;
  }
}

}  // namespace
}  // namespace tenwide::cli

int main(int argc, char** argv) {
  using namespace tenwide::cli;
  try {
    fill_standard_descriptors();
    return run_command(argc, argv);
  } catch (const std::exception& error) {
    note(error.what());
    return kFailed;
  }
}

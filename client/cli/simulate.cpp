#include <memory>

#include "client/cli/command.hpp"
#include "common/files/files.hpp"
#include "common/script/script.hpp"

namespace tenwide::cli {

void add_simulate(CLI::App& app) {
  CLI::App& command =
      add_command(app, "simulate", "Play a script on the rules, and print the board where it ends",
                  {"simulate puzzle.txt", "simulate - <<< $'pieces IO\\nleft drop'"});
  const auto file = std::make_shared<std::string>();
  command.add_option("FILE", *file, "The script, or - for standard input")->required()->type_name("");
  command.callback(
      [file] { print_board(rules::run_script(files::read_text(*file, rules::kMaxScriptBytes)).board()); });
}

}  // namespace tenwide::cli

#pragma once

#include <CLI/App.hpp>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/app/config.hpp"

/// How the operator's commands are declared and run.
namespace tenwide::app {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitWrongUsage = 2;

/// Wrong usage that only the command itself can tell.
class BadArgument : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A command as it was typed. Its operands and flags go by the names in its help, such as NAME and --json.
struct Call {
  const Config& config;
  const CLI::App& command;

  [[nodiscard]] bool has(const std::string& name) const { return command.count(name) > 0; }
  [[nodiscard]] std::string text(const std::string& name, const std::string& otherwise = "") const {
    return has(name) ? command.get_option(name)->results().back() : otherwise;
  }
};

/// Declares what one command takes.
class Usage {
 public:
  explicit Usage(CLI::App& command) : command_(command) {}

  Usage& operand(const std::string& name, const std::string& help);
  Usage& optional_operand(const std::string& name, const std::string& help);
  Usage& option(const std::string& flag, const std::string& value, const std::string& help);
  Usage& flag(const std::string& flag, const std::string& help);

 private:
  CLI::App& command_;
};

class CommandLine {
 public:
  /// Prints its result on standard output. It fails by throwing std::runtime_error.
  using Run = std::function<void(const Call&)>;
  /// Each is what follows the command's name.
  using Examples = std::vector<std::string>;

  explicit CommandLine(CLI::App& app) : app_(app) {}

  /// The help lists the next commands under this heading.
  CommandLine& under(std::string heading);
  /// A command on the data folder, which its examples then name.
  Usage add(const std::string& name, const std::string& help, Examples examples, Run run);
  Usage add_without_data(const std::string& name, const std::string& help, const Examples& examples, Run run);

  /// These two are for after parsing. `run` prints any error, and returns the exit status.
  [[nodiscard]] bool chosen() const { return !app_.get_subcommands().empty(); }
  [[nodiscard]] int run(const Config& config) const;

 private:
  CLI::App& app_;
  std::string heading_;
  std::map<const CLI::App*, Run> runs_;
};

}  // namespace tenwide::app

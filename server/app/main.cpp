#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/text/unicode.hpp"
#include "server/app/commands.hpp"
#include "server/app/config.hpp"
#include "server/app/server.hpp"
#include "server/net/listener.hpp"
#include "server/web/health_check.hpp"

namespace tenwide::app {
namespace {

constexpr int kExitFailed = 1;
constexpr int kExitWrongUsage = 2;

constexpr const char* kExamples = R"(Examples:
  tenwide-server                                   serve on every interface, on port 10020
  tenwide-server --listen 127.0.0.1:0 --data /tmp/trial
  tenwide-server --config /etc/tenwide/tenwide.toml
  tenwide-server --data /var/lib/tenwide backup tenwide-backup.db
  tenwide-server --data /var/lib/tenwide review
  tenwide-server --data /var/lib/tenwide ban "Some Name"

A flag beats the configuration file. All commands but restore also work while a server runs on the same folder.)";

/// Where the package's service keeps its data. Its unit says so, and its configuration file does not.
constexpr const char* kPackagedData = "--data /var/lib/tenwide";

/// The flags that override the configuration file, each checked as it is parsed.
class ConfigFlags {
 public:
  explicit ConfigFlags(CLI::App& app) : app_(app) {
    const auto path = [](std::string_view typed) {
      if (typed.empty()) throw std::invalid_argument("must be a path");
      return std::filesystem::path(typed);
    };
    add("--listen", "ADDRESS", "HOST, HOST:PORT, [IPv6]:PORT or :PORT (default: every interface, port 10020)",
        &Config::listen, parse_listen);
    add("--data", "DIR", "The database's folder (default: " + Config::default_data_folder().string() + ")",
        &Config::data, path);
    app.add_option("--config", file_, "A TOML file of settings; show-config prints every key")
        ->type_name("FILE");
    add("--name", "TEXT", "The server's name, which players see", &Config::name, parse_server_name);
    add("--log-level", "LEVEL", "debug, info (the default), warning, error or off", &Config::log_level,
        parse_log_level);
    CLI::Option* const certificate = add(
        "--certificate", "FILE", "A PEM certificate chain, instead of a self-signed one; reloaded on SIGHUP",
        &Config::certificate, path);
    add("--key", "FILE", "Its PEM private key, if that is in a file of its own", &Config::key, path)
        ->needs(certificate);
  }

  [[nodiscard]] Config config() const {
    Config config = app_.count("--config") > 0 ? read_config(file_) : Config{};
    if (app_.count("--certificate") > 0) config.key.clear();
    for (const auto& change : changes_) change(config);
    return config;
  }

 private:
  template <typename Value, typename Parse>
  CLI::Option* add(const std::string& flag, const std::string& type, const std::string& help,
                   Value Config::* member, Parse parse) {
    const auto take = [this, flag, member, parse](const std::string& typed) {
      try {
        changes_.emplace_back([member, value = parse(typed)](Config& config) { config.*member = value; });
      } catch (const std::invalid_argument& mistake) {
        throw CLI::ValidationError(flag + " " + mistake.what());
      }
    };
    return app_.add_option_function<std::string>(flag, take, help)->type_name(type);
  }

  CLI::App& app_;
  std::string file_;
  std::vector<std::function<void(Config&)>> changes_;
};

int serve(const Config& config) {
  net::raise_descriptor_limit();
  // A reader of the log that goes away must not end anyone's game.
  // Nor must a reload that comes before the server takes signals.
  for (const int number : {SIGPIPE, SIGHUP}) std::signal(number, SIG_IGN);
  Server server(config);
  server.take_signals();
  std::printf("listening on %s\ncertificate fingerprint (SHA-256): %s\n%s",
              server.address().to_string().c_str(), server.fingerprint().c_str(),
              server.share_message().c_str());
  std::fflush(stdout);
  return server.run() ? 0 : kExitFailed;
}

/// The subcommands. After parsing, `run` does the one that was chosen, or serves.
class Subcommands {
 public:
  explicit Subcommands(CLI::App& app) : app_(app) {
    add_for_files();
    add_for_games();
    add_for_names();
    add("health", "Succeed if the server on the --listen address is well", {"", "--listen 127.0.0.1:10020"},
        [](const Config& config) {
          web::check_health(config.listen);
          return std::puts("ok") < 0 ? kExitFailed : 0;
        });
    add("show-config", "Check the configuration, and print every setting",
        {"", "--config /etc/tenwide/tenwide.toml"}, [](const Config& config) {
          return std::fputs(config_text(config).c_str(), stdout) < 0 || std::fflush(stdout) != 0 ? kExitFailed
                                                                                                 : 0;
        });
  }

  [[nodiscard]] int run(const Config& config) const { return chosen_(config); }

 private:
  using Run = std::function<int(const Config&)>;

  /// Each of `examples` is what follows the command's name.
  CLI::App* add(const char* name, const char* help, const std::vector<std::string>& examples, Run run) {
    std::string footer = "Examples:";
    for (const std::string& example : examples)
      footer += fmt::format("\n  tenwide-server {}{}{}", name, example.empty() ? "" : " ", example);
    return app_.add_subcommand(name, help)->footer(footer)->callback([this, run = std::move(run)] {
      chosen_ = run;
    });
  }

  CLI::App* add_on_data(const char* name, const char* help, std::vector<std::string> examples, Run run) {
    for (std::string& example : examples)
      example = fmt::format("{}{}{}", kPackagedData, example.empty() ? "" : " ", example);
    return add(name, help, examples, std::move(run));
  }

  CLI::Option* operand(CLI::App* command, const char* name, const char* help) {
    return command->add_option(name, operand_, help)->required()->type_name("");
  }

  void add_for_files() {
    operand(add_on_data("backup", "Copy the database to FILE", {"tenwide-backup.db"},
                        [this](const Config& config) { return backup_command(config.data, operand_); }),
            "FILE", "Replaced in one step, if it exists");
    CLI::App* const verify =
        add_on_data("verify", "Replay every stored game against its score", {"", "tenwide-backup.db"},
                    [this](const Config& config) {
                      const bool given = app_.get_subcommand("verify")->count("FILE") > 0;
                      return verify_command(
                          config.data, given ? std::optional<std::filesystem::path>(operand_) : std::nullopt);
                    });
    operand(verify, "FILE", "A backup to check instead of the server's database")->required(false);
    operand(add_on_data("restore", "Put the backup FILE in place of the database, which is set aside",
                        {"tenwide-backup.db"},
                        [this](const Config& config) { return restore_command(config.data, operand_); }),
            "FILE", "A file that backup wrote. Stop the server first");
  }

  void add_for_games() {
    constexpr const char* kId = "5f0c2a9e41d7b3680a1c94e2";
    CLI::App* const review =
        add_on_data("review", "List the games that look like a program's", {"", "--json", "--flag"},
                    [this](const Config& config) { return review_command(config.data, review_); });
    review->add_flag("--json", review_.json, "Print an array, with game_id, name and reason");
    review->add_flag("--flag", review_.flag, "Also flag those that were stored before games were judged");
    operand(add_on_data("approve", "Count the game ID as a person's after all", {kId},
                        [this](const Config& config) { return approve_command(config.data, operand_); }),
            "ID", "As review lists it");
    operand(add_on_data("remove-game", "Remove the game ID and its replay", {kId},
                        [this](const Config& config) { return remove_game_command(config.data, operand_); }),
            "ID", "As review or tenwide-cli top --json lists it");
  }

  void add_for_names() {
    const auto add_one = [this](const char* name, const char* help, decltype(&ban_command) command) {
      operand(add_on_data(name, help, {R"("Some Name")"},
                          [this, command](const Config& config) { return command(config.data, operand_); }),
              "NAME", "In any letter case. Put -- before one that starts with a dash");
    };
    add_one("ban", "Refuse NAME, and hide its games", ban_command);
    add_one("unban", "Lift the ban on NAME", unban_command);
    add_one("release", "Let NAME be claimed afresh", release_command);
  }

  CLI::App& app_;
  Run chosen_ = serve;
  std::string operand_;
  ReviewOptions review_;
};

int run_program(int argc, char** argv) {
  CLI::App app("Runs Tenwide games, keeps the leaderboards and serves the web page, all on one port.",
               "tenwide-server");
  app.set_version_flag("--version", "tenwide-server " TENWIDE_VERSION);
  app.footer(kExamples)->fallthrough()->require_subcommand(0, 1);
  ConfigFlags flags(app);
  Subcommands commands(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitWrongUsage;
  }
  // A limit on file size is then an error like any other, and ends nobody's game.
  std::signal(SIGXFSZ, SIG_IGN);
  return commands.run(flags.config());
}

}  // namespace
}  // namespace tenwide::app

int main(int argc, char** argv) {
  try {
    return tenwide::app::run_program(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tenwide-server: %s\n", tenwide::text::printable(error.what(), 1000).c_str());
    return tenwide::app::kExitFailed;
  }
}

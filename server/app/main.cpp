#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/text/unicode.hpp"
#include "server/app/certificates.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/config_source.hpp"
#include "server/app/server.hpp"
#include "server/net/listener.hpp"
#include "server/web/health_check.hpp"

namespace tenwide::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  tenwide-server                                   serve on every interface, on port 10020
  tenwide-server --listen 127.0.0.1:0 --data /tmp/trial
  tenwide-server --config /etc/tenwide/tenwide.toml
  tenwide-server --database postgresql://tenwide@localhost/tenwide
  tenwide-server --config /etc/tenwide/tenwide.toml backup tenwide-backup.db
  tenwide-server --config /etc/tenwide/tenwide.toml invite --uses 30
  tenwide-server --config /etc/tenwide/tenwide.toml who
  tenwide-server --config /etc/tenwide/tenwide.toml ban "Some Name" --for 7d --reason spam

A flag beats the configuration file, which SIGHUP reloads. The packaged service's data needs root or the user tenwide.
All commands but restore and migrate also work while a server runs on the same folder or database.)";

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
    add("--database", "URL",
        "Join the cluster in this PostgreSQL database, such as postgresql://USER@HOST/NAME",
        &Config::database, [](std::string_view typed) {
          // An unset variable in a script must not start a server of its own.
          if (text::trimmed(typed).empty()) throw std::invalid_argument("must be a URL");
          return parse_database(typed);
        });
    add("--advertise", "ADDRESS",
        "Where other nodes reach this one: HOST, HOST:PORT or :PORT (default: any port)", &Config::advertise,
        parse_advertise);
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

  [[nodiscard]] ConfigSource source() const {
    ConfigSource source{.flags = changes_};
    if (app_.count("--config") > 0) source.file = file_;
    if (app_.count("--certificate") > 0 && app_.count("--key") == 0)
      source.flags.emplace_back([](Config& config) { config.key.clear(); });
    return source;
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

int serve(const ConfigSource& source) {
  net::raise_descriptor_limit();
  // A reader of the log that goes away must not end anyone's game.
  // Nor must a reload that comes before the server takes signals.
  for (const int number : {SIGPIPE, SIGHUP}) std::signal(number, SIG_IGN);
  Server server(source.read());
  server.take_signals(source);
  std::printf("listening on %s\ncertificate fingerprint (SHA-256): %s\n%s",
              server.address().to_string().c_str(), server.fingerprint().c_str(),
              server.share_message().c_str());
  std::fflush(stdout);
  return server.run() ? 0 : kExitFailed;
}

void show_config_command(const Call& call) {
  fmt::print("{}", config_text(call.config));
  if (const auto warning = check_named_files(call.config))
    fmt::print(stderr, "tenwide-server: {}\n", *warning);
}

void add_checks(CommandLine& line) {
  line.add_without_data("health", "Succeed if the server on the --listen address is well",
                        {"", "--listen 127.0.0.1:10020"}, [](const Call& call) {
                          web::check_health(call.config.listen);
                          fmt::print("ok\n");
                        });
  line.add_without_data("show-config", "Check the configuration and its certificate, and print every setting",
                        {"", "--config /etc/tenwide/tenwide.toml"}, show_config_command);
}

/// Any other use of a URL would end in an error that repeats it, password and all.
bool has_misplaced_url(std::span<char* const> arguments) {
  for (std::string_view previous; const std::string_view argument : arguments) {
    const bool is_url = argument.find("postgresql://") != std::string_view::npos ||
                        argument.find("postgres://") != std::string_view::npos;
    if (is_url && previous != "--database" && !argument.starts_with("--database=")) return true;
    previous = argument;
  }
  return false;
}

int run_program(int argc, char** argv) {
  if (has_misplaced_url({argv, static_cast<std::size_t>(argc)})) {
    std::fputs("tenwide-server: a database's URL belongs after --database\n", stderr);
    return kExitWrongUsage;
  }
  CLI::App app("Runs Tenwide games, keeps the leaderboards and serves the web page, all on one port.",
               "tenwide-server");
  app.set_version_flag("--version", "tenwide-server " TENWIDE_VERSION);
  app.footer(kExamples)->fallthrough()->require_subcommand(0, 1);
  ConfigFlags flags(app);
  CommandLine commands(app);
  add_commands(commands);
  add_checks(commands.under("Checks"));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return 0;
    if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr)
      std::fputs("Put a name or a text that has spaces in quotes.\n", stderr);
    return kExitWrongUsage;
  }
  // A limit on file size is then an error like any other, and ends nobody's game.
  std::signal(SIGXFSZ, SIG_IGN);
  return commands.chosen() ? commands.run(flags.source().read()) : serve(flags.source());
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

#include <fmt/format.h>

#include <chrono>
#include <memory>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "client/cli/joining.hpp"
#include "client/session/server_url.hpp"
#include "common/text/format.hpp"

namespace tenwide::cli {
namespace {

struct CodeOptions {
  client::Destination server;
  std::optional<text::Name> name;
  std::optional<text::Code> code;
  bool replace = false;
};

client::SessionOptions session_options_for(const CodeOptions& options) {
  return {.name = options.name, .code = options.code, .reconnect_for = 0};
}

client::NewCode request_code(BlockingSession& connection, pb::CodeKind kind) {
  connection.session().request_code(kind);
  connection.await_answer([&] { return connection.model().new_code.has_value(); });
  return *connection.model().new_code;
}

void pair_device(const CodeOptions& options) {
  BlockingSession connection(options.server, session_options_for(options));
  const client::NewCode made = request_code(connection, pb::CODE_PAIRING);
  const Millis left = made.expires_at.value_or(0) - client::steady_now();
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  const Millis expiry = std::chrono::duration_cast<std::chrono::milliseconds>(since_1970).count() + left;
  const wire::Address& address = options.server.address;
  const std::string offered = client::offered_home_url(address, connection.model().welcome->share_url());
  print(fmt::format("{0}\n{1}play#code={0}\nIt works once, and expires in {2} minutes, at {3}.\n",
                    made.code.text, offered.empty() ? client::home_url_of(address) : offered,
                    (left + kMinute / 2) / kMinute, text::iso_time(expiry)));
  if (offered.empty() && client::is_loopback(address))
    note(fmt::format("on another machine, put this one's address in the place of {}", address.host));
}

void make_recovery_code(const CodeOptions& options) {
  BlockingSession connection(options.server, session_options_for(options));
  const std::string name = connection.model().welcome->name();
  if (connection.model().welcome->has_recovery_code() && !options.replace) {
    throw std::runtime_error(
        name + " has a recovery code, which cannot be shown again; --replace makes a new one in its place");
  }
  print(request_code(connection, pb::CODE_RECOVERY).code.text + "\n");
  note(fmt::format("keep this code private: whoever has it can play as {}, until you replace it", name));
}

void use_code(const CodeOptions& options) {
  const BlockingSession connection(options.server, session_options_for(options));
  print(connection.model().welcome->name() + "\n");
  note(fmt::format("that name is now yours on {} from this machine", options.server.address.to_string()));
}

}  // namespace

void add_code_commands(CLI::App& identity) {
  const auto options = std::make_shared<CodeOptions>();
  const auto add_options = [&](CLI::App& command) {
    add_name_option(command, "--name", options->name, "Your name, which its first use on a server claims");
    add_code_option(command, options->code);
    add_server_options(command, options->server);
  };

  CLI::App& pair =
      add_command(identity, "pair", "Print a one-time code that lets another device use your name",
                  {"identity pair --name Ada", "identity pair --name Ada --connect example.org"});
  add_options(pair);
  pair.callback([options, &pair] {
    settle_name(pair, options->server, options->name, options->code);
    pair_device(*options);
  });

  CLI::App& recovery =
      add_command(identity, "recovery", "Print a code to keep, which gets your name back on any device",
                  {"identity recovery --name Ada", "identity recovery --name Ada --replace"});
  add_options(recovery);
  recovery.add_flag("--replace", options->replace, "If the name has a recovery code, that one stops working");
  recovery.callback([options, &recovery] {
    settle_name(recovery, options->server, options->name, options->code);
    make_recovery_code(*options);
  });

  CLI::App& use =
      add_command(identity, "use", "Use a code on this machine, and print the name that it gives",
                  {"identity use --code 7GK2M-X9QDA --connect example.org",
                   "identity use --name Ada --code 'http://example.org:10020/play#code=7GK2M-X9QDA'"});
  add_code_option(use, options->code);
  add_name_option(use, "--name", options->name,
                  "The name to claim with an invitation. Another name's code is refused");
  add_server_options(use, options->server);
  use.callback([options, &use] {
    take_linked_code(use, options->code);
    if (!options->code) throw CLI::RequiredError("--code");
    settle_name(use, options->server, options->name, options->code);
    use_code(*options);
  });
}

}  // namespace tenwide::cli

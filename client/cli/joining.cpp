#include "client/cli/joining.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <string>

#include "client/cli/blocking_session.hpp"
#include "common/base/ascii.hpp"
#include "common/wire/url.hpp"

namespace tenwide::cli {
namespace {

/// Nothing unless the server is private, and takes a name that this machine keeps.
std::optional<text::Name> stored_name(const client::Destination& server) {
  try {
    return text::parse_name(BlockingSession(server).model().welcome->name());
  } catch (const LinkFailed& failed) {
    if (failed.code != pb::Refusal::INVITATION_REQUIRED) throw;
    return std::nullopt;
  }
}

text::Name claim_typed_name(const client::Destination& server, const text::Code& invitation) {
  for (;;) {
    std::fputs("Choose a name: ", stderr);
    std::string typed;
    int byte = 0;
    while ((byte = std::getchar()) != EOF && byte != '\n') typed += static_cast<char>(byte);
    if (byte == EOF) throw std::runtime_error("no name was given; the invitation is unspent");
    const auto name = text::parse_name(typed);
    if (!name) {
      note(text::kNameRule);
      continue;
    }
    try {
      const BlockingSession claim(server, {.name = name, .code = invitation, .reconnect_for = 0});
      return *name;
    } catch (const LinkFailed& failed) {
      if (failed.code != pb::Refusal::NAME_TAKEN) throw;
      note("someone else has that name");
    }
  }
}

pb::Welcome look_up(const client::Destination& server, const text::Code& code) {
  return *BlockingSession(server, {.code = code, .reconnect_for = 0}).model().welcome;
}

}  // namespace

void take_linked_code(CLI::App& command, std::optional<text::Code>& code) {
  CLI::Option& connect = *command.get_option("--connect");
  if (connect.empty()) {
    const auto typed = code ? command.get_option("--code")->as<std::string>() : "";
    if (typed.find('#') == std::string::npos || !wire::parse_server_link(typed)) return;
    connect.add_result(typed)->run_callback();
  }
  if (code) return;
  for (const auto& [key, value] :
       wire::fields_in(wire::parse_server_link(connect.as<std::string>())->fragment)) {
    if (!equal_ignoring_case(key, "code") || value.empty()) continue;
    code = text::parse_code(value);
    if (!code || !code->one_time())
      throw CLI::ValidationError("--connect", "a code in a link has 10 letters and digits");
  }
}

void settle_name(CLI::App& command, const client::Destination& server, std::optional<text::Name>& name,
                 std::optional<text::Code>& code) {
  take_linked_code(command, code);
  if (name) return;
  if (!code) throw CLI::RequiredError("--name");
  pb::Welcome welcome;
  try {
    welcome = look_up(server, *code);
  } catch (const LinkFailed& failed) {
    // People come back by the link that they first came by.
    if (failed.code == pb::Refusal::BAD_CODE) name = stored_name(server);
    if (!name) throw;
    note(fmt::format("{}; this machine has the name {} there already", failed.what(), name->shown));
    return code.reset();
  }
  if (!welcome.invited()) {
    name = text::parse_name(welcome.code_owner());
    if (!name) throw std::runtime_error("the server did not say whose code that is");
    return;
  }
  name = stored_name(server);
  if (name) {
    note(
        fmt::format("this machine has the name {} there already, so the invitation is unspent", name->shown));
  } else {
    const std::string invited = "you are invited to " + welcome.server_name();
    if (::isatty(STDIN_FILENO) == 0) throw std::runtime_error(invited + "; add --name to choose your name");
    note(invited);
    name = claim_typed_name(server, *code);
  }
  code.reset();
}

}  // namespace tenwide::cli

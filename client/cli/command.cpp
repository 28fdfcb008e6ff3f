#include "client/cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>

#include "common/base/ascii.hpp"
#include "common/rules/board_text.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/url.hpp"

namespace tenwide::cli {
namespace {

std::optional<text::Name> name_in(const wire::ServerLink& link, std::string_view key) {
  std::optional<text::Name> found;
  for (const auto& [spelling, value] : wire::fields_in(link.fragment)) {
    if (!equal_ignoring_case(spelling, key) || value.empty()) continue;
    const auto name = text::parse_name(value);
    if (!name)
      throw CLI::ValidationError("--connect", fmt::format("in the link's {}, {}", key, text::kNameRule));
    if (found && found != name)
      throw CLI::ValidationError("--connect", fmt::format("the link gives {} twice", key));
    found = name;
  }
  return found;
}

}  // namespace

CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& description,
                      std::initializer_list<std::string_view> examples) {
  std::string footer = "Examples:";
  for (const std::string_view example : examples) footer += fmt::format("\n  tenwide-cli {}", example);
  return *parent.add_subcommand(name, description)->footer(footer);
}

void add_address_option(CLI::App& command, wire::Address& address, Linked* linked) {
  address = {"localhost"};
  const auto parse = [linked](const std::string& typed) -> std::optional<wire::Address> {
    const auto link = wire::parse_server_link(typed);
    if (!link) return std::nullopt;
    if (linked != nullptr) *linked = {name_in(*link, "room"), name_in(*link, "watch")};
    return link->address;
  };
  add_parsed(command, "--connect", address, parse, wire::kServerLinkRule,
             "The server: HOST, HOST:PORT, [IPv6]:PORT or a link (default localhost, port 10020)")
      ->type_name("ADDRESS");
}

void add_server_options(CLI::App& command, client::Destination& destination, Linked* linked) {
  add_address_option(command, destination.address, linked);
  CLI::Option* const plain = command.add_flag_callback(
      "--plain", [&destination] { destination.security = client::Security::Plain; },
      "Do without TLS, which servers allow only from their own machine by default");
  command
      .add_flag("--require-trusted", destination.require_trusted,
                "Refuse a certificate that this system does not trust")
      ->excludes(plain);
}

void add_mode_option(CLI::App& command, rules::ModeId& mode) {
  const std::string keys = modes::keys_of(modes::built_in().current(), "and");
  add_parsed(command, "--mode", mode, rules::parse_mode_id,
             "a mode is a key such as sprint, or sprint@1 for one revision",
             "One of the server's modes; the first is the default. This version's are " + keys +
                 ". sprint@1 names one revision")
      ->type_name("MODE");
}

rules::SharedRuleset server_mode(const modes::Catalogue& server_modes, const rules::ModeId& mode) {
  if (const auto found = server_modes.find(mode)) return *found;
  throw CLI::ValidationError("--mode", fmt::format("this server has no mode {}; {}", to_string(mode),
                                                   server_modes.why_missing(mode)));
}

CLI::Option* add_name_option(CLI::App& command, const std::string& option, std::optional<text::Name>& name,
                             const std::string& description) {
  return add_parsed(command, option, name, text::parse_name, text::kNameRule, description)->type_name("NAME");
}

void add_count_option(CLI::App& command, const std::string& option, std::optional<std::uint32_t>& count,
                      std::uint32_t least, std::uint32_t most, const std::string& description) {
  const auto parse = [least, most](const std::string& typed) {
    const char* const end = typed.data() + typed.size();
    std::uint32_t value = 0;
    const auto parsed = std::from_chars(typed.data(), end, value);
    const bool good = parsed.ec == std::errc{} && parsed.ptr == end && value >= least && value <= most;
    return good ? std::optional(value) : std::nullopt;
  };
  add_parsed(command, option, count, parse,
             fmt::format("it must be a whole number from {} to {}", least, most), description)
      ->type_name("N");
}

CLI::Option* add_code_option(CLI::App& command, std::optional<text::Code>& code) {
  // A mistyped code fails as a wrong one does, and neither is repeated in the message.
  const auto take = [&code](const std::string& typed) {
    code = text::parse_code(typed);
    if (!code) throw std::runtime_error(fmt::format("that is not a code: {}", text::kCodeRule));
  };
  return command
      .add_option_function<std::string>(
          "--code", take, "An invitation, or a pairing or recovery code for the name; or its link")
      ->type_name("CODE");
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_board(const rules::Board& board) {
  print(rules::board_text(board));
}

void print_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], text::display_width(row[column]));
    }
  }
  std::string table;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - text::display_width(row[column]), ' ');
      table += alignment[column] == '>' ? padding + row[column] : row[column] + padding;
      table += "  ";
    }
    table.erase(table.find_last_not_of(' ') + 1);
    table += '\n';
  }
  print(table);
}

void note(std::string_view message) {
  std::fputs(fmt::format("tenwide-cli: {}\n", message).c_str(), stderr);
}

}  // namespace tenwide::cli

#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "client/native/network.hpp"
#include "common/modes/catalogue.hpp"
#include "common/rules/board.hpp"

/// What the commands share. A command's callback fails by throwing: its message is printed, and the exit
/// status is 1.
namespace tenwide::cli {

// Each is in a file of its own.
void add_modes(CLI::App& app);
void add_top(CLI::App& app);
void add_history(CLI::App& app);
void add_games(CLI::App& app);
void add_watch(CLI::App& app);
void add_play(CLI::App& app);
void add_bot(CLI::App& app);
void add_simulate(CLI::App& app);
void add_replay(CLI::App& app);
void add_identity(CLI::App& app);
void add_code_commands(CLI::App& identity);
void add_trust(CLI::App& app);

/// The examples, without the program's name, end its --help.
CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& description,
                      std::initializer_list<std::string_view> examples);

/// An option whose value `parse` reads, giving nothing for one that breaks `rule`.
template <typename Value, typename Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Value& value, Parse parse,
                        std::string_view rule, const std::string& description) {
  const auto take = [&value, parse, name, rule = std::string(rule)](const std::string& typed) {
    const auto parsed = parse(typed);
    if (!parsed) throw CLI::ValidationError(name, rule);
    if constexpr (std::is_same_v<const Value, decltype(parsed)>) {
      value = parsed;
    } else {
      value = *parsed;
    }
  };
  return command.add_option_function<std::string>(name, take, description);
}

/// What a link that is given to --connect asks for, besides its server.
struct Linked {
  std::optional<text::Name> room;
  std::optional<text::Name> watch;
};

/// --connect, with localhost for its default. It takes a link too.
void add_address_option(CLI::App& command, wire::Address& address, Linked* linked = nullptr);
/// --connect, --plain and --require-trusted.
void add_server_options(CLI::App& command, client::Destination& destination, Linked* linked = nullptr);
void add_mode_option(CLI::App& command, rules::ModeId& mode);
/// The mode that --mode names among those of the server. Throws CLI::ValidationError if it has none such.
rules::SharedRuleset server_mode(const modes::Catalogue& server_modes, const rules::ModeId& mode);
CLI::Option* add_name_option(CLI::App& command, const std::string& option, std::optional<text::Name>& name,
                             const std::string& description);
/// The most rows that a command fetches for --limit.
inline constexpr std::uint32_t kMostListed = 10'000;
void add_count_option(CLI::App& command, const std::string& option, std::optional<std::uint32_t>& count,
                      std::uint32_t least, std::uint32_t most, const std::string& description);
CLI::Option* add_code_option(CLI::App& command, std::optional<text::Code>& code);

/// What `trust --same-as` takes for this server: an address of it, or else its fingerprint. It may have
/// neither.
std::string handle_of(const client::IdentitySummary& server);

/// To standard output, flushed. Throws if it cannot be written.
void print(std::string_view text);
void print_board(const rules::Board& board);
/// The first row is the heading. `alignment` has '<' or '>' for each column.
void print_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);
/// One line on standard error.
void note(std::string_view message);

}  // namespace tenwide::cli

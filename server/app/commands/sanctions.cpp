#include <fmt/format.h>

#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/app/commands/arguments.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/output.hpp"
#include "server/ip/ip_range.hpp"
#include "server/store/act.hpp"

namespace tenwide::app {
namespace {

/// Also a range with a wrong length, and an address with a port.
bool looks_like_an_address(std::string_view typed) {
  const std::string host = text::trimmed(typed.substr(0, typed.find('/')));
  if (host.starts_with('[')) return ip::parse_ip(host.substr(1, host.find(']') - 1)).has_value();
  return ip::parse_ip(host) || ip::parse_ip(host.substr(0, host.find(':')));
}

/// The act on the one name or range that the call gives.
pb::Moderate name_or_address_act(const Call& call, pb::Moderate::Act on_name, pb::Moderate::Act on_address) {
  const std::string& command = call.command.get_name();
  if (call.command.count("NAME") + call.command.count("--address") + call.command.count("--player") != 1)
    throw BadArgument(fmt::format("{} takes either a NAME or --address CIDR", command));
  if (call.has("--address")) return act_with(on_address, call.text("--address"));
  if (call.has("--player")) return act_with(on_name, call.text("--player"));
  const std::string name = call.text("NAME");
  if (looks_like_an_address(name)) {
    throw BadArgument(
        fmt::format("{1} looks like an address: use `{0} --address {1}`, without any port, or for a name "
                    "that is spelt so, "
                    "`{0} --player {1}`",
                    command, text::printable(name)));
  }
  return act_with(on_name, name);
}

std::string until_text(const store::ActResult& result) {
  return result.terms.until_ms == 0 ? "" : " until " + text::iso_time(result.terms.until_ms);
}

/// For a ban or a mute of what had one already.
void print_renewal(const store::ActResult& result, const std::string& subject, std::string_view state) {
  if (!result.changed) return fmt::print("{} was already {}\n", subject, state);
  fmt::print("{} was already {}; that now {}\n", subject, state,
             result.terms.until_ms == 0 ? "has no end" : "lasts" + until_text(result));
}

void ban_command(const Call& call) {
  pb::Moderate act = name_or_address_act(call, pb::Moderate::BAN, pb::Moderate::BAN_ADDRESS);
  act.set_text(call.text("--reason"));
  act.set_for_ms(duration_argument(call, 0));
  const store::ActResult ban = moderate(call, act);
  const std::string subject = call.has("--address") ? store::checked_act(act).subject : ban.name;
  if (ban.renewed) {
    print_renewal(ban, subject, "banned");
  } else if (call.has("--address")) {
    fmt::print("banned {}{}\n", subject, until_text(ban));
  } else if (!ban.claimed) {
    fmt::print("banned {}{}; nobody had claimed that name, and now nobody can\n", subject, until_text(ban));
  } else {
    fmt::print("banned {}{}, and hid {}\n", subject, until_text(ban), counted(ban.games, "ranked game"));
  }
}

void unban_command(const Call& call) {
  const pb::Moderate act = name_or_address_act(call, pb::Moderate::UNBAN, pb::Moderate::UNBAN_ADDRESS);
  const store::ActResult ban = moderate(call, act);
  if (call.has("--address")) {
    fmt::print("unbanned {}{}\n", store::checked_act(act).subject,
               ban.wider_ban.empty() ? "" : ", but it is still within the ban of " + ban.wider_ban);
  } else if (ban.changed) {
    fmt::print("unbanned {}, and brought back {}\n", ban.name, counted(ban.games, "ranked game"));
  } else {
    fmt::print("{} was not banned\n", ban.name);
  }
}

void mute_command(const Call& call) {
  const store::ActResult mute = moderate(call, act_with(pb::Moderate::MUTE, call.text("NAME"),
                                                        call.text("--reason"), duration_argument(call, 0)));
  mute.renewed ? print_renewal(mute, mute.name, "muted")
               : fmt::print("muted {}{}\n", mute.name, until_text(mute));
}

void unmute_command(const Call& call) {
  const store::ActResult mute = moderate(call, act_with(pb::Moderate::UNMUTE, call.text("NAME")));
  mute.changed ? fmt::print("unmuted {}\n", mute.name) : fmt::print("{} was not muted\n", mute.name);
}

void bans_command(const Call& call) {
  const pb::Moderated list = moderate(call, act_with(pb::Moderate::LIST_BANS)).answer;
  std::vector<Json> rows;
  for (const pb::Moderated::Row& row : list.rows()) {
    rows.push_back({{"kind", row.act() == pb::Moderate::MUTE ? "mute" : "ban"},
                    {"name", row.name()},
                    {"address", row.address()},
                    {"since", time_or_null(row.at_ms())},
                    {"until", time_or_null(row.until_ms())},
                    {"moderator", row.by()},
                    {"reason", row.reason()}});
  }
  print_list(call, rows, "nobody is banned or muted");
}

void chat_command(const Call& call) {
  const std::string wanted = call.text("STATE");
  if (call.has("STATE")) {
    if (wanted != "on" && wanted != "off") throw BadArgument("chat takes on or off");
    moderate(call, act_with(wanted == "on" ? pb::Moderate::CHAT_ON : pb::Moderate::CHAT_OFF));
  }
  if (store::chat_is_off(call.config.location())) return fmt::print("chat is off\n");
  fmt::print("chat is {}\n", call.config.chat ? "on" : "off, since the configuration has chat = false");
}

}  // namespace

void add_sanction_commands(CommandLine& line) {
  constexpr const char* kTermHelp = "Such as 90s, 30m, 12h or 7d (default: no end)";
  const auto name_or_address = [](Usage usage) {
    return usage.optional_operand("NAME", kNameHelp)
        .option("--address", "CIDR", "An address, or a range such as 192.0.2.0/24 or 2001:db8::/48")
        .option("--player", "NAME", "A name that looks like an address");
  };
  name_or_address(line.add("ban", "Refuse NAME and hide its games, or refuse an address",
                           {R"("Some Name")", R"("Some Name" --for 7d --reason "insults in chat")",
                            "--address 192.0.2.0/24 --for 12h"},
                           ban_command))
      .option("--for", "DURATION", kTermHelp)
      .option("--reason", "TEXT", kReasonHelp);
  name_or_address(line.add("unban", "Lift the ban on NAME or an address",
                           {R"("Some Name")", "--address 192.0.2.0/24"}, unban_command));
  line.add("mute", "Keep NAME from chatting", {R"("Some Name" --for 30m --reason spam)"}, mute_command)
      .operand("NAME", kNameHelp)
      .option("--for", "DURATION", kTermHelp)
      .option("--reason", "TEXT", kReasonHelp);
  line.add("unmute", "Let NAME chat again", {R"("Some Name")"}, unmute_command).operand("NAME", kNameHelp);
  line.add("bans", "List the bans and mutes in force", {"", "--json"}, bans_command)
      .flag("--json", "Print an array, with kind, name, address, since, until, moderator and reason");
  line.add("chat", "Turn chat on or off for everyone", {"off", "on"}, chat_command)
      .optional_operand("STATE", "on or off. With neither, it prints which it is");
}

}  // namespace tenwide::app

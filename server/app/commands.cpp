#include "server/app/commands.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <stdexcept>
#include <string>

#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/store/admin.hpp"

namespace tenwide::app {
namespace {

/// An argument that no database could accept.
class BadArgument : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename Command>
int exit_status_of(const Command& command) {
  try {
    command();
    return 0;
  } catch (const std::runtime_error& error) {
    std::fflush(stdout);
    fmt::print(stderr, "tenwide-server: {}\n", text::printable(error.what(), 1000));
    return dynamic_cast<const BadArgument*>(&error) != nullptr ? 2 : 1;
  }
}

text::Name name_argument(std::string_view typed) {
  const auto name = text::parse_name(typed);
  if (!name)
    throw BadArgument(fmt::format("\"{}\" is not a name: {}", text::printable(typed), text::kNameRule));
  return *name;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

int backup_command(const std::filesystem::path& data, const std::filesystem::path& file) {
  return exit_status_of([&] {
    if (file.empty() || file == "-") throw BadArgument("a backup needs the name of a file");
    const std::int64_t games = store::back_up(data, file);
    fmt::print("backed up {} to {}\n", counted(games, "game"), text::printable(file.string(), 400));
  });
}

int verify_command(const std::filesystem::path& data) {
  return exit_status_of([&] {
    const store::Audit audit = store::audit(data, [](const std::string& game_id, const std::string& fault) {
      fmt::print("{}: {}\n", text::printable(game_id), text::printable(fault, 400));
    });
    fmt::print("{} verified, {} failed", counted(audit.verified, "game"), audit.failed);
    if (audit.expired > 0) fmt::print(", {} too old to have a replay", audit.expired);
    fmt::print("\n");
    if (audit.failed > 0) throw std::runtime_error(counted(audit.failed, "game") + " could not be verified");
  });
}

int remove_game_command(const std::filesystem::path& data, std::string_view game_id) {
  return exit_status_of([&] {
    const std::string typed = text::trimmed(game_id);
    const auto bytes = text::from_hex(typed);
    const std::string id = bytes ? text::to_hex(*bytes) : typed;
    store::remove_game(data, id);
    fmt::print("removed game {}\n", text::printable(id));
  });
}

int ban_command(const std::filesystem::path& data, std::string_view name) {
  return exit_status_of([&] {
    const store::BanChange ban = store::ban(data, name_argument(name));
    if (!ban.changed) {
      fmt::print("{} was already banned\n", ban.name);
    } else if (!ban.claimed) {
      fmt::print("banned {}; nobody had claimed that name, and now nobody can\n", ban.name);
    } else {
      fmt::print("banned {}, and hid {}\n", ban.name, counted(ban.games, "ranked game"));
    }
  });
}

int unban_command(const std::filesystem::path& data, std::string_view name) {
  return exit_status_of([&] {
    const store::BanChange ban = store::unban(data, name_argument(name));
    if (ban.changed) {
      fmt::print("unbanned {}, and brought back {}\n", ban.name, counted(ban.games, "ranked game"));
    } else {
      fmt::print("{} was not banned\n", ban.name);
    }
  });
}

int release_command(const std::filesystem::path& data, std::string_view name) {
  return exit_status_of([&] {
    const store::Release release = store::release(data, name_argument(name));
    fmt::print("released {} for anyone to claim; its games and rating now stand under {}{}\n", release.name,
               release.retired_as, release.banned ? ", which stays banned" : "");
  });
}

}  // namespace tenwide::app

#include "server/app/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "common/replay/bot_detection.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/store/admin.hpp"
#include "server/store/review.hpp"

namespace tenwide::app {
namespace {

/// An argument that no database could accept.
class BadArgument : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void flush_output() {
  if (std::fflush(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

template <typename Command>
int exit_status_of(const Command& command) {
  try {
    command();
    flush_output();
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

std::string game_id_argument(std::string_view typed) {
  const std::string trimmed = text::trimmed(typed);
  const auto bytes = text::from_hex(trimmed);
  return bytes ? text::to_hex(*bytes) : trimmed;
}

void require_file_name(const std::filesystem::path& file) {
  if (file.empty() || file == "-") throw BadArgument("a backup needs the name of a file");
}

std::string path_text(const std::filesystem::path& path) {
  return text::printable(path.string(), 400);
}

void print_suspects_as_json(const std::vector<store::Suspect>& suspects) {
  using Json = nlohmann::ordered_json;
  Json rows = Json::array();
  for (const store::Suspect& suspect : suspects) {
    rows.push_back({{"game_id", suspect.game_id},
                    {"name", suspect.name},
                    {"reason", replay::reason_for(suspect.reason)},
                    {"flagged", suspect.flagged},
                    {"mode", suspect.mode},
                    {"pieces", suspect.pieces},
                    {"time_ms", suspect.time_ms},
                    {"finished_at", text::iso_time(suspect.finished_at_ms)}});
  }
  fmt::print("{}\n", rows.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_suspects(const std::vector<store::Suspect>& suspects) {
  if (suspects.empty()) fmt::print(stderr, "no game looks like a program's\n");
  for (const store::Suspect& suspect : suspects) {
    fmt::print("{}  {}  {:11}  {:8}  {}: {} ({} in {})\n", text::printable(suspect.game_id),
               text::iso_time(suspect.finished_at_ms), suspect.flagged ? "flagged" : "not flagged",
               text::printable(suspect.mode), text::printable(suspect.name),
               replay::reason_for(suspect.reason), counted(suspect.pieces, "piece"),
               text::duration_text(suspect.time_ms));
  }
  flush_output();
  if (!std::ranges::all_of(suspects, &store::Suspect::flagged)) {
    fmt::print(stderr, "those not flagged are from before games were judged; `review --flag` flags them\n");
  }
}

std::string_view effect_of(store::Approval approval) {
  switch (approval) {
    case store::Approval::Ranked: return "is approved, and ranked among people";
    case store::Approval::Rated: return "is approved, and counts in both ratings";
    case store::Approval::Unranked: return "is approved; it is not a ranked game";
    case store::Approval::AlreadyApproved: return "was already approved";
  }
  return "";
}

}  // namespace

int backup_command(const std::filesystem::path& data, const std::filesystem::path& file) {
  return exit_status_of([&] {
    require_file_name(file);
    const std::int64_t games = store::back_up(data, file);
    fmt::print("backed up {} to {}\n", counted(games, "game"), path_text(file));
  });
}

int restore_command(const std::filesystem::path& data, const std::filesystem::path& file) {
  return exit_status_of([&] {
    require_file_name(file);
    const store::Restored restored = store::restore(data, file);
    fmt::print("restored {} from {} into {}\n", counted(restored.games, "game"), path_text(file),
               path_text(data));
    if (!restored.set_aside.empty())
      fmt::print("the database that was there is kept as {}\n", path_text(restored.set_aside));
  });
}

int verify_command(const std::filesystem::path& data, const std::optional<std::filesystem::path>& file) {
  return exit_status_of([&] {
    if (file) require_file_name(*file);
    const auto report = [](const std::string& game_id, const std::string& fault) {
      fmt::print("{}: {}\n", text::printable(game_id), text::printable(fault, 400));
    };
    const store::Audit audit = file ? store::audit_file(*file, report) : store::audit(data, report);
    fmt::print("{} verified, {} failed", counted(audit.verified, "game"), audit.failed);
    if (audit.expired > 0) fmt::print(", {} too old to have a replay", audit.expired);
    fmt::print("\n");
    if (audit.failed > 0) throw std::runtime_error(counted(audit.failed, "game") + " could not be verified");
  });
}

int review_command(const std::filesystem::path& data, const ReviewOptions& options) {
  return exit_status_of([&] {
    std::vector<store::Suspect> suspects = store::suspects(data);
    if (options.flag) {
      const store::Flagging done = store::flag_suspects(data, suspects);
      for (store::Suspect& suspect : suspects) suspect.flagged = true;
      fmt::print(stderr, "flagged {}, and took back the rating points of {} of them\n",
                 counted(done.games, "game"), done.unrated_matches);
    }
    options.json ? print_suspects_as_json(suspects) : print_suspects(suspects);
  });
}

int approve_command(const std::filesystem::path& data, std::string_view game_id) {
  return exit_status_of([&] {
    const std::string id = game_id_argument(game_id);
    const store::Approval approval = store::approve(data, id);
    fmt::print("game {} {}\n", text::printable(id), effect_of(approval));
  });
}

int remove_game_command(const std::filesystem::path& data, std::string_view game_id) {
  return exit_status_of([&] {
    const std::string id = game_id_argument(game_id);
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

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/app/commands/arguments.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/output.hpp"
#include "server/store/personal_data.hpp"

namespace tenwide::app {
namespace {

void export_command(const Call& call) {
  const text::Name name = name_argument(call);
  const std::string file = call.text("FILE");
  if (file.empty() || file == "-") throw BadArgument("an export needs the name of a file");
  const store::Exported exported = store::export_player(call.config.location(), name, file);
  fmt::print("exported {}, with {}, to {}\n", exported.name, counted(exported.games, "game"),
             path_text(file));
}

void wipe_free_space(const Call& call) try {
  store::rewrite_after_erasing(call.config.data);
} catch (const store::StoreError& error) {
  throw std::runtime_error(fmt::format(
      "what was erased may still be in the database's free space, so run the same command again: {}",
      error.what()));
}

void erase_command(const Call& call) {
  store::Erased erased;
  try {
    erased = store::erase_player(call.config.location(), name_argument(call));
  } catch (const store::StoreError& error) {
    // An earlier run may have erased the name, and then failed or been killed.
    if (error.fault() != store::StoreFault::Missing || !store::awaits_rewriting(call.config.location()))
      throw;
    wipe_free_space(call);
    return fmt::print("finished an earlier erase; {}\n", error.what());
  }
  fmt::print("erased {}: deleted {}, and took the name off {} in others' matches{}\n", erased.name,
             counted(erased.games, "game"), counted(erased.seats, "seat"),
             erased.banned ? "; the ban stays" : "");
  flush_output();
  if (!erased.earlier_holders.empty()) {
    fmt::print(
        stderr,
        "the games of those who had the name before are kept, under {}; erase any that is the same person\n",
        fmt::join(erased.earlier_holders, ", "));
  }
  if (call.config.database.empty()) return wipe_free_space(call);
  fmt::print(
      stderr,
      "PostgreSQL keeps deleted rows in its files until it reuses their space, and in its write-ahead log\n");
}

}  // namespace

void add_people_commands(CommandLine& line) {
  line.add("export", "Write all that is kept about the player NAME to FILE, as JSON",
           {R"("Some Name" player.json)"}, export_command)
      .operand("NAME", kNameHelp)
      .operand("FILE", "Replaced in one step, if it exists. Only its owner can read it");
  line.add("erase", "Delete for good all that is kept about NAME, but for a ban, logs and backups",
           {R"("Some Name")"}, erase_command)
      .operand("NAME", kNameHelp);
}

}  // namespace tenwide::app

#include <fmt/format.h>

#include "common/files/files.hpp"
#include "common/text/unicode.hpp"
#include "server/app/certificates.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/output.hpp"
#include "server/store/admin.hpp"
#include "server/store/transfer.hpp"

namespace tenwide::app {
namespace {

std::filesystem::path backup_argument(const Call& call) {
  std::filesystem::path file = call.text("FILE");
  if (file.empty() || file == "-") throw BadArgument("a backup needs the name of a file");
  return file;
}

void require_folder(const Call& call, std::string_view tool) {
  if (!call.config.database.empty())
    throw BadArgument(
        fmt::format("that is for a server with a data folder; for a cluster's database, use {}", tool));
}

void backup_command(const Call& call) {
  require_folder(call, "pg_dump");
  const std::filesystem::path file = backup_argument(call);
  const std::int64_t games = store::back_up(call.config.data, file);
  fmt::print("backed up {} to {}\n", counted(games, "game"), path_text(file));
  if (!call.has("--with-certificate")) return;
  const std::filesystem::path pem = file.string() + ".pem";
  if (const std::string text = certificate_text(call.config); !text.empty()) {
    files::replace_atomically(pem, text, files::Readers::OwnerOnly);
    fmt::print("backed up the certificate and its key to {}\n", path_text(pem));
  } else {
    fmt::print(stderr, "the server has no certificate yet\n");
  }
}

void restore_command(const Call& call) {
  require_folder(call, "pg_restore");
  const std::filesystem::path file = backup_argument(call);
  const store::Restored restored = store::restore(call.config.data, file);
  fmt::print("restored {} from {} into {}\n", counted(restored.games, "game"), path_text(file),
             path_text(call.config.data));
  if (!restored.set_aside.empty())
    fmt::print("the database that was there is kept as {}\n", path_text(restored.set_aside));
}

void verify_command(const Call& call) {
  const auto report = [](const std::string& game_id, const std::string& fault) {
    fmt::print("{}: {}\n", text::printable(game_id), text::printable(fault, 400));
  };
  const store::Audit audit = call.has("FILE") ? store::audit_file(backup_argument(call), report)
                                              : store::audit(call.config.location(), report);
  fmt::print("{} verified, {} failed", counted(audit.verified, "game"), audit.failed);
  if (audit.expired > 0) fmt::print(", {} too old to have a replay", audit.expired);
  fmt::print("\n");
  if (audit.failed > 0) throw std::runtime_error(counted(audit.failed, "game") + " could not be verified");
}

void migrate_command(const Call& call) {
  if (call.config.database.empty())
    throw BadArgument("migrate needs --database, the PostgreSQL database to copy into");
  Config single = call.config;
  single.database.clear();
  const std::string certificate = certificate_text(single);
  const store::Transferred done = store::transfer(call.config.data, call.config.database, certificate);
  fmt::print("copied {}, {}, {}{} from {} into {}\nread back {}, and found no difference\n",
             counted(done.players, "name"), counted(done.games, "game"),
             counted(done.unfinished_games, "unfinished game"),
             certificate.empty() ? "" : " and the certificate", path_text(call.config.data),
             store::without_password(call.config.database), counted(done.rows, "row"));
}

}  // namespace

void add_file_commands(CommandLine& line) {
  line.add("backup", "Copy the database to FILE",
           {"tenwide-backup.db", "--with-certificate tenwide-backup.db"}, backup_command)
      .operand("FILE", "Replaced in one step, if it exists")
      .flag("--with-certificate",
            "Also write the certificate and its key to FILE.pem, for you alone to read");
  line.add("verify", "Replay every stored game against its score", {"", "tenwide-backup.db"}, verify_command)
      .optional_operand("FILE", "A backup to check instead of the server's database");
  line.add("restore", "Put the backup FILE in place of the database, which is set aside",
           {"tenwide-backup.db"}, restore_command)
      .operand("FILE", "A file that backup wrote. Stop the server first");
  line.add("migrate", "Copy the data folder's database and certificate into an empty PostgreSQL database",
           {"--database postgresql://tenwide@localhost/tenwide"}, migrate_command);
}

}  // namespace tenwide::app

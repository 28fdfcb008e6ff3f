#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "client/cli/blocking_session.hpp"
#include "client/cli/command.hpp"
#include "client/native/identities.hpp"
#include "common/files/files.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/url.hpp"

namespace tenwide::cli {
namespace {

struct IdentityOptions {
  std::string file = "-";
  std::optional<text::Name> name;
  std::optional<text::Code> code;
  std::optional<wire::Address> server;
};

void list_identities() {
  std::vector<std::vector<std::string>> rows{{"Name", "Server", "Certificate"}};
  for (const client::IdentitySummary& identity : client::Identities().list()) {
    rows.push_back(
        {identity.name, fmt::format("{}", fmt::join(identity.places, ", ")), identity.shown_fingerprint()});
  }
  print_table(rows, "<<<");
}

void export_identities(const IdentityOptions& options) {
  if (options.code) {
    const BlockingSession joined({.address = options.server.value_or(wire::Address{"localhost"})},
                                 {.name = options.name, .code = options.code, .reconnect_for = 0});
  }
  const auto exported = client::Identities().export_text(options.name, options.server);
  if (!exported) throw std::runtime_error("there is no such name to export; see 'tenwide-cli identity list'");
  if (options.file == "-") return print(*exported);
  if (std::error_code absent;
      std::filesystem::equivalent(options.file, client::default_identities_file(), absent)) {
    throw std::runtime_error("that is the identity file itself; export to another");
  }
  files::replace_atomically(options.file, *exported, files::Readers::OwnerOnly);
  note("exported; keep the file private, because whoever has it can play under its names");
}

void import_identities(const IdentityOptions& options) {
  const client::Imported imported = client::Identities().import_from(options.file);
  note(fmt::format("names added: {}, replaced: {}", imported.added, imported.replaced));
  if (imported.replaced > 0)
    note("the secrets that were replaced are kept as second choices; the file as it was is in " +
         text::printable(imported.backup.string(), 400));
  for (const client::KeptPin& pin : imported.kept_pins) {
    std::string message =
        fmt::format("the file has another certificate for {}; the one that you have pinned stays", pin.place);
    if (pin.names_wait) {
      message += fmt::format(
          ".\nIf that is the same server, give it the imported names with:\n  tenwide-cli trust --connect {} "
          "{}",
          client::shell_word(pin.place), pin.fingerprint);
    }
    note(message);
  }
}

}  // namespace

void add_identity(CLI::App& app) {
  constexpr std::string_view kExport = "identity export names.txt";
  constexpr std::string_view kImport = "identity import names.txt";
  CLI::App& command = *add_command(app, "identity", "List your names, or use them on another device",
                                   {"identity list", "identity pair --name Ada", kExport, kImport})
                           .require_subcommand(1);
  const auto options = std::make_shared<IdentityOptions>();

  add_command(command, "list", "List your names, without their secrets", {"identity list"})
      .callback(list_identities);

  add_code_commands(command);

  CLI::App& out = add_command(command, "export", "Write your names and their secrets to a file",
                              {kExport, "identity export --name Ada --connect example.org ada.txt"});
  out.add_option("FILE", options->file, "Where to put them (default: standard output)")->type_name("");
  CLI::Option* const name = add_name_option(out, "--name", options->name, "Only this name");
  add_code_option(out, options->code)->needs(name);
  const auto parse_server = [](const std::string& typed) {
    const auto link = wire::parse_server_link(typed);
    return link ? std::optional(link->address) : std::nullopt;
  };
  add_parsed(out, "--connect", options->server, parse_server, wire::kServerLinkRule,
             "Only names on this server")
      ->type_name("ADDRESS");
  out.callback([options] { export_identities(*options); });

  CLI::App& in = add_command(command, "import", "Add the names in an exported file to yours", {kImport});
  in.add_option("FILE", options->file, "The file, or - for standard input")->required()->type_name("");
  in.callback([options] { import_identities(*options); });
}

}  // namespace tenwide::cli

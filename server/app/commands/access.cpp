#include "server/store/access.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>

#include "common/text/format.hpp"
#include "server/app/certificates.hpp"
#include "server/app/commands/arguments.hpp"
#include "server/app/commands/commands.hpp"
#include "server/app/commands/output.hpp"
#include "server/app/server.hpp"
#include "server/app/share_link.hpp"
#include "server/app/wall_clock.hpp"
#include "server/store/sqlite/presence.hpp"
#include "server/store/store.hpp"
#include "server/web/site.hpp"

namespace tenwide::app {
namespace {

constexpr std::int64_t kDefaultInvitationMs = 7 * store::kMsPerDay;

text::Code new_one_time_code() {
  return text::code_from_random(system_random_bytes(text::kOneTimeCodeLength));
}

/// A server knows its address better than a command, which may have been given only its folder.
std::string link_base(const Config& config) {
  if (!config.public_url.empty()) return config.public_url;
  const bool has_own_address = config.listen.to_string() != Config().listen.to_string();
  std::string recorded = store::recorded_link(config.location());
  if (!recorded.empty() &&
      (!config.database.empty() || store::running_server(config.data) || !has_own_address))
    return recorded;
  return page_url(config, {net::addresses_served_by(config.listen.host), config.listen.port,
                           config.certificate.empty() ? "" : load_identity(config).host_name(),
                           web::has_browser_game(web::site_files())});
}

void print_code(const text::Code& code, const std::string& base) {
  fmt::print("{0}\n{1}play#code={0}\n", code.text, base);
  flush_output();
}

/// So that a private server can have invitations before its first start.
void make_database_if_missing(const Config& config) {
  if (!config.database.empty()) return store::make_database(config.database);
  const std::filesystem::path& folder = config.data;
  std::error_code error;
  if (std::filesystem::exists(folder / store::kDatabaseName, error) || error) return;
  struct stat status{};
  if (::stat(folder.c_str(), &status) == 0 && status.st_uid != ::geteuid()) {
    throw std::runtime_error(
        fmt::format("there is no database in {}; start the server first, or run this as the folder's owner",
                    path_text(folder)));
  }
  const store::Store made(folder);
  fmt::print(stderr, "there was no database in {}, so one is made; the server must use that folder\n",
             path_text(folder));
}

std::int64_t uses_argument(const Call& call) {
  const std::string typed = call.text("--uses", "1");
  const char* const end = typed.data() + typed.size();
  std::int64_t uses = 0;
  if (std::from_chars(typed.data(), end, uses).ptr != end || uses < 1 || uses > store::kMostInvitationUses)
    throw BadArgument(fmt::format("--uses must be a number from 1 to {}", store::kMostInvitationUses));
  return uses;
}

void invite_command(const Call& call) {
  const std::int64_t uses = uses_argument(call);
  const std::int64_t for_ms = duration_argument(call, kDefaultInvitationMs);
  make_database_if_missing(call.config);
  const std::string base = link_base(call.config);
  const text::Code code = new_one_time_code();
  const std::int64_t now = wall_clock_ms();
  const std::int64_t id = store::invite(call.config.location(), code, uses, for_ms, now);
  print_code(code, base);
  fmt::print(stderr, "invitation {} lets in {} until {}\n", id, counted(uses, "new name"),
             text::iso_time(now + for_ms));
}

void invites_command(const Call& call) {
  std::vector<Json> rows;
  for (const store::Invitation& one : store::invitations(call.config.location(), wall_clock_ms())) {
    rows.push_back({{"id", one.id},
                    {"made", time_or_null(one.made_at_ms)},
                    {"until", time_or_null(one.expires_at_ms)},
                    {"uses", one.uses},
                    {"used", one.used}});
  }
  print_list(call, rows, "there are no open invitations");
}

void uninvite_command(const Call& call) {
  const store::Invitation revoked =
      store::uninvite(call.config.location(), call.text("INVITATION"), wall_clock_ms());
  fmt::print("revoked invitation {}, which had {} left\n", revoked.id,
             counted(revoked.uses - revoked.used, "use"));
}

void recover_command(const Call& call) {
  const text::Name name = name_argument(call);
  const std::string base = link_base(call.config);
  const text::Code code = new_one_time_code();
  const std::int64_t now = wall_clock_ms();
  const store::NameStanding owner = store::recover(call.config.location(), name, code, now);
  print_code(code, base);
  fmt::print(stderr, "the old secrets of {} are revoked; this code returns the name once, until {}{}\n",
             owner.name, text::iso_time(now + store::kRecoverCodeMs),
             owner.banned ? ", but not while it is banned" : "");
}

void release_command(const Call& call) {
  const store::Release release = store::release(call.config.location(), name_argument(call));
  fmt::print("released {} for anyone to claim; its games and rating now stand under {}{}\n", release.name,
             release.retired_as, release.banned ? ", which stays banned" : "");
}

}  // namespace

void add_access_commands(CommandLine& line) {
  line.add("invite", "Print a code and a link that let new names into a private server",
           {"", "--uses 30 --for 2d"}, invite_command)
      .option("--uses", "N", "How many names it lets in (default: 1)")
      .option("--for", "DURATION", "Such as 90s, 30m, 12h or 7d (default: 7d)");
  line.add("invites", "List the invitations that can still be used", {"", "--json"}, invites_command)
      .flag("--json", "Print an array, with id, made, until, uses and used");
  line.add("uninvite", "Revoke an invitation; the names that it has let in stay", {"1"}, uninvite_command)
      .operand("INVITATION", "Its code, its link, or its id as invites lists it");
  line.add("recover", "Revoke the secrets of NAME, and print a code that returns it with its games",
           {R"("Some Name")"}, recover_command)
      .operand("NAME", kNameHelp);
  line.add("release", "Let NAME be claimed afresh, without its games", {R"("Some Name")"}, release_command)
      .operand("NAME", kNameHelp);
}

}  // namespace tenwide::app

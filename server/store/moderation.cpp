#include "server/store/moderation.hpp"

#include <fmt/format.h>

#include <limits>

#include "common/text/unicode.hpp"
#include "server/store/act_log.hpp"
#include "server/store/admin_change.hpp"
#include "server/store/approval.hpp"
#include "server/store/community.hpp"
#include "server/store/players.hpp"
#include "server/store/removed_games.hpp"
#include "server/store/reports.hpp"
#include "server/store/results.hpp"
#include "server/store/sanctions.hpp"

namespace tenwide::store {
namespace {

constexpr std::uint32_t kModeratorsPageRows = 200;
/// The widest ranges that a moderator may ban: a /16, as a mapped address, and a /32.
constexpr int kWidestIpv4Bits = 96 + 16;
constexpr int kWidestIpv6Bits = 32;

/// One act, from its checks to its entry in the log.
class Acting {
 public:
  Acting(Database& database, const Act& act, std::optional<Player> moderator, std::int64_t now)
      : database_(database), act_(act), moderator_(std::move(moderator)), now_(now) {
    result_.name = act.name.shown;
    result_.terms = {act.reason, act.for_ms == 0 ? 0 : now + act.for_ms};
  }

  ActResult run() {
    if (is_list(act_.kind)) {
      result_.answer = list();
      result_.answer.set_offset(act_.offset);
    } else {
      result_.changed = change();
    }
    result_.answer.set_act(act_.kind);
    if (result_.changed) {
      log_act(database_, {now_, command_of(act_.kind), act_.subject, result_.name, actor(),
                          result_.terms.reason, result_.terms.until_ms});
    }
    return result_;
  }

 private:
  [[nodiscard]] std::string actor() const { return moderator_ ? moderator_->name.shown : ""; }

  void only_the_operator_may(bool applies, std::string_view what) const {
    if (moderator_ && applies)
      throw StoreError(StoreFault::Forbidden, fmt::format("only the operator can {}", what));
  }

  pb::Moderated list() {
    const ListPage page{act_.subject, act_.offset,
                        moderator_ ? kModeratorsPageRows : std::numeric_limits<std::uint32_t>::max()};
    switch (act_.kind) {
      case pb::Moderate::LIST_BANS: return list_sanctions(database_, page, now_);
      case pb::Moderate::LIST_CASES: return list_cases(database_, page);
      case pb::Moderate::LIST_ACTS: return list_acts(database_, page, now_);
      default: throw StoreError(StoreFault::Invalid, "the database does not know who is online");
    }
  }

  /// Returns false if things were so already.
  bool change() {
    switch (act_.kind) {
      case pb::Moderate::BAN: return ban();
      case pb::Moderate::UNBAN:
        return set_free({pb::Moderate::BAN, subject("is neither claimed nor banned").id});
      case pb::Moderate::MUTE: return mute();
      case pb::Moderate::UNMUTE: return unmute();
      case pb::Moderate::BAN_ADDRESS: return ban_address();
      case pb::Moderate::UNBAN_ADDRESS: return unban_address();
      case pb::Moderate::APPROVE: return approve();
      case pb::Moderate::REMOVE_GAME: return remove();
      case pb::Moderate::RESTORE_GAME: return restore();
      case pb::Moderate::DISMISS: return dismiss();
      case pb::Moderate::CHAT_OFF: return switch_chat(true);
      case pb::Moderate::CHAT_ON: return switch_chat(false);
      default: only_the_operator_may(act_.kind == pb::Moderate::DRAIN, "drain the server"); return true;
    }
  }

  Player subject(std::string_view if_missing = "is not claimed") {
    const auto player = player_by_key(database_, act_.subject);
    if (!player)
      throw StoreError(StoreFault::Missing, fmt::format("the name {} {}", act_.name.shown, if_missing));
    result_.name = player->name.shown;
    result_.claimed = player->claimed;
    return *player;
  }

  /// New terms with no reason keep the old reason.
  bool sanction(const SanctionKey& key) {
    Sanction& terms = result_.terms;
    const auto before = sanction_of(database_, key);
    result_.renewed = before.has_value();
    if (before && terms.reason.empty()) terms.reason = before->reason;
    if (before && before->reason == terms.reason && before->until_ms == terms.until_ms) return false;
    result_.games = impose(database_, key, terms, actor(), now_);
    return true;
  }

  bool set_free(const SanctionKey& key) {
    if (!sanction_of(database_, key)) return false;
    result_.games = lift(database_, key);
    return true;
  }

  bool ban() {
    if (!player_by_key(database_, act_.subject))
      database_.run("INSERT INTO players (key, name) VALUES (?, ?)", act_.name.key, act_.name.shown);
    const RowId player = subject().id;
    only_the_operator_may(is_moderator(database_, player), "ban a moderator");
    close_reports_of_player(database_, player, now_);
    return sanction({pb::Moderate::BAN, player});
  }

  bool mute() {
    const RowId player = subject().id;
    only_the_operator_may(is_moderator(database_, player), "mute a moderator");
    return sanction({pb::Moderate::MUTE, player});
  }

  bool unmute() {
    const RowId player = subject().id;
    only_the_operator_may(is_moderator(database_, player), "unmute a moderator");
    return set_free({pb::Moderate::MUTE, player});
  }

  bool ban_address() {
    only_the_operator_may(
        act_.range.bits < (ip::is_ipv4(act_.range.first) ? kWidestIpv4Bits : kWidestIpv6Bits),
        "ban a range wider than /16, or /32 in IPv6");
    const SanctionKey key{.kind = pb::Moderate::BAN_ADDRESS, .address = act_.subject};
    if (!sanction_of(database_, key) && count_address_bans(database_) >= kMostAddressBans) {
      throw StoreError(
          StoreFault::Forbidden,
          fmt::format("{} addresses and ranges are banned, which is the most", kMostAddressBans));
    }
    return sanction(key);
  }

  bool unban_address() {
    const bool lifted = set_free({.kind = pb::Moderate::BAN_ADDRESS, .address = act_.subject});
    CommunityState state;
    add_sanctions(database_, state);
    if (const auto* const wider = state.ban_around(act_.range, now_)) result_.wider_ban = wider->first.text();
    if (lifted) return true;
    std::string why = fmt::format("there is no ban of {}", act_.subject);
    if (!result_.wider_ban.empty()) why += " itself, but there is one of " + result_.wider_ban;
    throw StoreError(StoreFault::Missing, why);
  }

  /// A moderator could otherwise rank a script of their own, or wipe out a loss.
  RowId game_of_others(std::string_view verb) {
    const RowId game = finished_game(database_, act_.subject);
    only_the_operator_may(moderator_ && database_.number("SELECT 1 FROM seats WHERE game = ? AND player = ?",
                                                         game, moderator_->id),
                          fmt::format("{} a game in which you played", verb));
    return game;
  }

  bool approve() {
    result_.approval = approve_game(database_, game_of_others("approve"), act_.subject);
    if (result_.approval == Approval::AlreadyApproved) return false;
    close_reports_of_game(database_, act_.subject, now_);
    return true;
  }

  bool remove() {
    remove_game(database_, game_of_others("remove"), now_);
    close_reports_of_game(database_, act_.subject, now_);
    return true;
  }

  bool restore() {
    const std::string id = text::printable(act_.subject);
    if (game_by_id(database_, act_.subject))
      throw StoreError(StoreFault::Missing, fmt::format("the game {} is not removed", id));
    const auto game = removed_game(database_, act_.subject, now_);
    if (!game)
      throw StoreError(StoreFault::Missing,
                       fmt::format("no game with the id {} was removed in the last week", id));
    only_the_operator_may(moderator_ && played_in_removed(database_, *game, moderator_->id),
                          "restore a game in which you played");
    restore_game(database_, *game);
    return true;
  }

  bool dismiss() {
    if (!is_open_report(database_, act_.report))
      throw StoreError(StoreFault::Missing, fmt::format("no open report has the number {}", act_.report));
    only_the_operator_may(moderator_ && is_report_about(database_, act_.report, moderator_->id),
                          "dismiss a report about you");
    close_report(database_, act_.report, now_);
    return true;
  }

  bool switch_chat(bool off) {
    if (is_chat_off(database_) == off) return false;
    set_setting(database_, kChatSetting, off ? "off" : "on");
    return true;
  }

  Database& database_;
  const Act& act_;
  std::optional<Player> moderator_;
  std::int64_t now_;
  ActResult result_;
};

}  // namespace

ActResult do_act(Database& database, const Act& act, const std::optional<text::Name>& moderator,
                 std::int64_t now) {
  std::optional<Player> player;
  if (moderator) {
    player = player_by_key(database, moderator->key);
    if (!player || player->banned || !is_moderator(database, player->id))
      throw StoreError(StoreFault::NotModerator, "only a moderator can do that");
  }
  return Acting(database, act, std::move(player), now).run();
}

}  // namespace tenwide::store

#include "server/hall/moderation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "common/text/unicode.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"
#include "server/hall/online_list.hpp"
#include "server/hall/rights.hpp"

namespace tenwide::hall {
namespace {

/// Each report costs a write to the disk.
constexpr Rate kReportRate{.count = 5, .per = kMinute, .burst = 5};
constexpr std::size_t kMostUnansweredActs = 1024;
constexpr Millis kLongestDrain = 24 * kHour;

[[noreturn]] void refuse_act(const std::string& text) {
  throw Refused(pb::Refusal::BAD_ACT, text);
}

std::string text_of_act(const pb::Moderate& act) {
  auto tidy = text::tidy_message(act.text());
  if (!tidy) refuse_act("an announcement or a reason has at most 200 characters");
  return *std::move(tidy);
}

bool is_live_act(const pb::Moderate& act) {
  constexpr std::array kLive{pb::Moderate::LIST_ONLINE, pb::Moderate::SAY, pb::Moderate::KICK,
                             pb::Moderate::CLOSE_ROOM};
  return std::ranges::count(kLive, act.act()) > 0;
}

pb::ServerMessage refusal_message(const Refused& refused) {
  return wire::refusal_of(pb::ClientMessage::kModerate, refused.code(), refused.what());
}

/// An act is refused only if every node refused it, or one could not be reached.
pb::ServerMessage joined_answers(pb::ServerMessage joined, const std::vector<pb::ServerMessage>& others) {
  for (const pb::ServerMessage& other : others) {
    if (other.refusal().code() == pb::Refusal::STORAGE_UNAVAILABLE) return other;
    if (!other.has_moderated()) continue;
    const std::uint32_t total = joined.moderated().total() + other.moderated().total();
    joined.mutable_moderated()->MergeFrom(other.moderated());
    joined.mutable_moderated()->set_total(total);
  }
  return joined;
}

}  // namespace

void Moderation::ask(const Peer& peer, const pb::Moderate& act) {
  if (!rights_of(context_, peer).moderator)
    throw Refused(pb::Refusal::NOT_MODERATOR, "only a moderator can do that");
  require_allowed(act);
  const bool only_reads = act.act() == pb::Moderate::LIST_ONLINE;
  if (!only_reads) require_store_capacity();
  const auto pass_on = [this, act, name = *peer.name](Entry entry) {
    unanswered_[++context_.last_request_id] = std::move(entry);
    context_.host.ask_store(store::DoAct{context_.last_request_id, act, name});
  };
  if (!is_live_act(act)) return pass_on({.request = context_.defer()});
  const std::string done = fmt::format("{} {} by {}", pb::Moderate::Act_Name(act.act()),
                                       text::printable(act.subject()), peer.name->shown);
  do_everywhere(act, peer.name->shown,
                [=, this, request = context_.defer()](const pb::ServerMessage& answer) {
                  const pb::Refusal& refusal = answer.refusal();
                  answer.has_refusal() ? context_.refuse(request, refusal.code(), refusal.text())
                                       : context_.answer(request, answer);
                  const bool partly_done = refusal.code() == pb::Refusal::STORAGE_UNAVAILABLE;
                  if (!only_reads && (!answer.has_refusal() || partly_done)) pass_on({.done_already = done});
                });
}

void Moderation::ask(Peer& peer, const pb::Report& report) {
  const text::Name& name = name_of(peer);
  require_store_capacity();
  if (!peer.reports.take(kReportRate, context_.now))
    throw Refused(pb::Refusal::TOO_FAST, "more than 5 reports a minute");
  unanswered_[++context_.last_request_id] = {.request = context_.defer()};
  context_.host.ask_store(store::FileReport{context_.last_request_id, report, name});
}

void Moderation::answered(const store::ActDone& done) {
  const auto found = unanswered_.extract(done.request_id);
  if (found.empty()) return;
  const auto& [request, done_already] = found.mapped();
  const pb::Refusal& refusal = done.answer.refusal();
  if (!done_already.empty()) {
    if (done.answer.has_refusal())
      context_.host.log(fmt::format("{} is not in the moderation log: {}", done_already, refusal.text()));
  } else if (done.answer.has_refusal()) {
    context_.refuse(request, refusal.code(), refusal.text());
  } else {
    context_.answer(request, done.answer);
  }
}

void Moderation::obey(const store::Order& order) {
  do_everywhere(order.act, "", [this, id = order.id](const pb::ServerMessage& answer) {
    context_.host.ask_store(store::AnswerOrder{id, answer});
  });
}

void Moderation::do_everywhere(pb::Moderate act, const std::string& moderator, const Done& done) {
  try {
    if (act.act() == pb::Moderate::CLOSE_ROOM) act.set_subject(room_called(checked_name(act.subject())));
  } catch (const Refused& refused) {
    return done(refusal_message(refused));
  }
  const std::uint32_t page = moderator.empty() ? UINT32_MAX : wire::kPageSize;
  const std::uint32_t most_rows = page + std::min(act.offset(), UINT32_MAX - page);
  const pb::ServerMessage own = do_here(act, moderator, most_rows);
  if (act.act() == pb::Moderate::DRAIN) return done(own);
  context_.cluster->act_elsewhere(act, moderator, most_rows,
                                  [=](const std::vector<pb::ServerMessage>& others) {
                                    pb::ServerMessage answer = joined_answers(own, others);
                                    if (answer.has_moderated() && act.act() == pb::Moderate::LIST_ONLINE)
                                      keep_page(*answer.mutable_moderated(), act.offset(), page);
                                    done(answer);
                                  });
}

void Moderation::enforce(const store::CommunityState& community) {
  const store::CommunityState before = std::exchange(context_.community, community);
  for (const auto& [range, terms] : community.address_bans) {
    const auto old = before.address_bans.find(range);
    const bool known = old != before.address_bans.end() && old->second.until_ms == terms.until_ms;
    if (known || !terms.in_force(context_.host.unix_time())) continue;
    std::vector<std::string> holders;
    const auto is_banned = [&](const Peer& peer) {
      if (!range.contains(peer.origin.ip)) return false;
      if (peer.name && activities_.holder_of(peer.name->key) == &peer) holders.push_back(peer.name->key);
      return true;
    };
    activities_.kick_if(is_banned, address_refusal(terms));
    for (const std::string& key : holders) activities_.give_up(key);
  }
  announcer_.tell_rights();
}

void Moderation::enforce(const store::AdminChanges& changes) {
  for (const auto& [key, terms] : changes.banned)
    expel(key, sanction(pb::Refusal::BANNED, "this name has been banned", terms));
  for (const std::string& key : changes.released_keys)
    expel(key, fatal(pb::Refusal::NAME_RELEASED, "the operator has released this name"));
  for (const std::string& key : changes.erased_keys)
    expel(key, fatal(pb::Refusal::NAME_ERASED, "the operator has erased this name and its games"));
  // Its game waits for the owner.
  for (const std::string& key : changes.recovered_keys) {
    activities_.kick_if(
        [&](const Peer& peer) { return peer.has_name(key); },
        fatal(pb::Refusal::NAME_RECOVERED, "this name now needs the code that the operator has made for it"));
  }
}

pb::ServerMessage Moderation::do_here(const pb::Moderate& act, const std::string& moderator,
                                      std::uint32_t most_rows) try {
  pb::ServerMessage answer;
  pb::Moderated& result = *answer.mutable_moderated();
  switch (act.act()) {
    case pb::Moderate::LIST_ONLINE: result = online_list(context_, act, most_rows); break;
    case pb::Moderate::SAY: {
      const std::string announcement = text_of_act(act);
      if (announcement.empty()) refuse_act("an announcement needs some text");
      result.set_total(announcer_.say(moderator, announcement));
      break;
    }
    case pb::Moderate::KICK: result.set_total(kick(act)); break;
    case pb::Moderate::CLOSE_ROOM: {
      const text::Name name = checked_name(act.subject());
      Room* const room = lobby_.find(name);
      if (room == nullptr) refuse_act("no room has the name or code " + name.shown);
      result.set_total(room->close_down());
      break;
    }
    case pb::Moderate::DRAIN:
      if (std::cmp_greater(act.for_ms(), kLongestDrain)) refuse_act("a drain lasts at most 24 hours");
      drain_.begin(static_cast<Millis>(act.for_ms()));
      break;
    default: refuse_act("the running server does not know that command");
  }
  result.set_act(act.act());
  return answer;
} catch (const Refused& refused) {
  return refusal_message(refused);
}

std::size_t Moderation::kick(const pb::Moderate& act) {
  const text::Name name = checked_name(act.subject());
  const Refused refused =
      sanction(pb::Refusal::KICKED, "a moderator has disconnected you", {.reason = text_of_act(act)});
  const auto is_them = [&](const auto& entry) {
    return entry.second.has_name(name.key) && !entry.second.guest;
  };
  if (std::ranges::none_of(context_.peers, is_them)) refuse_act(name.shown + " is not connected");
  return expel(name.key, refused);
}

/// A room with a code may be called by its name, if no other room has that.
std::string Moderation::room_called(const text::Name& name) const {
  if (lobby_.find(name) != nullptr) return name.shown;
  std::set<std::string> codes = context_.cluster->codes_of_rooms_called(name);
  for (const Room* const room : lobby_.rooms()) {
    if (room->settings().name.key == name.key) codes.insert(room->settings().key());
  }
  if (codes.empty() || codes.contains(name.key)) return name.shown;
  if (codes.size() > 1)
    refuse_act(fmt::format("{} rooms are called {}, so give one's code", codes.size(), name.shown));
  return *codes.begin();
}

/// The store checks the rest of what a moderator may not do.
void Moderation::require_allowed(const pb::Moderate& act) const {
  if (act.act() == pb::Moderate::DRAIN) refuse_act("only the operator can stop the server");
  if (act.act() == pb::Moderate::KICK &&
      context_.community.moderators.contains(checked_name(act.subject()).key))
    refuse_act("only the operator can kick a moderator");
  const auto range =
      act.act() == pb::Moderate::BAN_ADDRESS ? ip::parse_range(text::trimmed(act.subject())) : std::nullopt;
  if (!range) return;
  for (const auto& [id, peer] : context_.peers) {
    if (peer.welcomed() && range->contains(peer.origin.ip) && rights_of(context_, peer).moderator)
      refuse_act(fmt::format("that would ban the moderator {} too", peer.name->shown));
  }
}

void Moderation::require_store_capacity() const {
  if (unanswered_.size() < kMostUnansweredActs) return;
  throw Refused(pb::Refusal::STORAGE_UNAVAILABLE, "the server is too busy for that just now; try again soon");
}

std::size_t Moderation::expel(const std::string& key, const Refused& refused) {
  for (auto& [id, peer] : context_.peers) {
    if (peer.has_name(key)) context_.cluster->disconnect(peer, true);
  }
  const std::size_t kicked =
      activities_.kick_if([&](const Peer& peer) { return peer.has_name(key); }, refused);
  activities_.give_up(key);
  return kicked;
}

}  // namespace tenwide::hall

#include "server/hall/moderation.hpp"

#include <fmt/format.h>

#include <algorithm>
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

}  // namespace

void Moderation::ask(const Peer& peer, const pb::Moderate& act) {
  if (!rights_of(context_, peer).moderator)
    throw Refused(pb::Refusal::NOT_MODERATOR, "only a moderator can do that");
  require_allowed(act);
  const bool only_reads = act.act() == pb::Moderate::LIST_ONLINE;
  if (!only_reads) require_store_capacity();
  Entry entry;
  if (auto answer = do_live(act, peer.name->shown)) {
    context_.answer(peer.id, *std::move(answer));
    if (only_reads) return;
    entry.done_already = fmt::format("{} {} by {}", pb::Moderate::Act_Name(act.act()),
                                     text::printable(act.subject()), peer.name->shown);
  } else {
    entry.request = context_.defer();
  }
  unanswered_[++context_.last_request_id] = std::move(entry);
  context_.host.ask_store(store::DoAct{context_.last_request_id, act, *peer.name});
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
  store::AnswerOrder reply{.id = order.id};
  try {
    auto answer = do_live(order.act, "");
    if (!answer) refuse_act("the running server does not know that command");
    reply.answer = *std::move(answer);
  } catch (const Refused& refused) {
    reply.answer = wire::refusal_of(pb::ClientMessage::kModerate, refused.code(), refused.what());
  }
  context_.host.ask_store(std::move(reply));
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

std::optional<pb::ServerMessage> Moderation::do_live(const pb::Moderate& act, const std::string& moderator) {
  pb::ServerMessage answer;
  pb::Moderated& result = *answer.mutable_moderated();
  switch (act.act()) {
    case pb::Moderate::LIST_ONLINE:
      result = online_list(context_, act, moderator.empty() ? SIZE_MAX : wire::kPageSize);
      break;
    case pb::Moderate::SAY: {
      const std::string announcement = text_of_act(act);
      if (announcement.empty()) refuse_act("an announcement needs some text");
      result.set_total(announcer_.say(moderator, announcement));
      break;
    }
    case pb::Moderate::KICK: result.set_total(kick(act)); break;
    case pb::Moderate::CLOSE_ROOM: result.set_total(room_called(act.subject()).close_down()); break;
    case pb::Moderate::DRAIN:
      if (std::cmp_greater(act.for_ms(), kLongestDrain)) refuse_act("a drain lasts at most 24 hours");
      drain_.begin(static_cast<Millis>(act.for_ms()));
      break;
    default: return std::nullopt;
  }
  result.set_act(act.act());
  return answer;
}

std::size_t Moderation::kick(const pb::Moderate& act) {
  const text::Name name = checked_name(act.subject());
  const Refused refused =
      sanction(pb::Refusal::KICKED, "a moderator has disconnected you", {.reason = text_of_act(act)});
  const auto is_them = [&](const auto& entry) { return entry.second.has_name(name.key); };
  if (std::ranges::none_of(context_.peers, is_them)) refuse_act(name.shown + " is not connected");
  return expel(name.key, refused);
}

Room& Moderation::room_called(const std::string& typed) const {
  const text::Name name = checked_name(typed);
  if (Room* const room = lobby_.find(name)) return *room;
  std::vector<Room*> rooms = lobby_.rooms();
  std::erase_if(rooms, [&](const Room* room) { return room->settings().name.key != name.key; });
  if (rooms.empty()) refuse_act("no room has the name or code " + name.shown);
  if (rooms.size() > 1)
    refuse_act(fmt::format("{} rooms are called {}, so give one's code", rooms.size(), name.shown));
  return *rooms.front();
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
  const std::size_t kicked =
      activities_.kick_if([&](const Peer& peer) { return peer.has_name(key); }, refused);
  activities_.give_up(key);
  return kicked;
}

}  // namespace tenwide::hall

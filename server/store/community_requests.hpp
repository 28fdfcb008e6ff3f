#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/text/name.hpp"
#include "proto/protocol.pb.h"
#include "server/ip/ip_range.hpp"

/// The part of requests.hpp that is about moderation. Times are in milliseconds since 1970.
namespace tenwide::store {

/// Chosen by whoever asks, and returned with the answer.
using RequestId = std::uint64_t;

/// The terms of a ban or a mute.
struct Sanction {
  std::string reason;
  std::int64_t until_ms = 0;  ///< 0 for no end.

  [[nodiscard]] bool in_force(std::int64_t now_ms) const { return until_ms == 0 || now_ms < until_ms; }
};

/// Unasked, and whole, whenever it may have changed: what the hall must know without asking.
struct CommunityState {
  /// The narrowest ban in force that holds the range, or null.
  [[nodiscard]] const std::pair<const ip::IpRange, Sanction>* ban_around(const ip::IpRange& inner,
                                                                         std::int64_t now_ms) const {
    if (address_bans.empty()) return nullptr;
    const std::pair<const ip::IpRange, Sanction>* narrowest = nullptr;
    for (const ip::IpRange& range : ip::ranges_around(inner)) {
      const auto ban = address_bans.find(range);
      if (ban != address_bans.end() && ban->second.in_force(now_ms)) narrowest = &*ban;
    }
    return narrowest;
  }

  std::map<ip::IpRange, Sanction> address_bans;
  std::map<std::string, Sanction> mutes;  ///< By the key of a name, as are the moderators.
  std::set<std::string> moderators;
  bool chat_off = false;
  std::vector<pb::Season> seasons;  ///< The latest first.
};

/// Checks a moderator's act, does it and logs it. An act on the running server, which the hall has done
/// already, is only logged. Answered with ActDone.
struct DoAct {
  RequestId request_id = 0;
  pb::Moderate act;
  text::Name moderator;
};

/// Answered with ActDone.
struct FileReport {
  RequestId request_id = 0;
  pb::Report report;
  text::Name reporter;
};

struct ActDone {
  RequestId request_id = 0;
  pb::ServerMessage answer;  ///< A Refusal, or else a Moderated for an act and a Done for a report.
};

/// Unasked: an operator's command wants an act of the running server, and waits for AnswerOrder.
struct Order {
  std::int64_t id = 0;
  pb::Moderate act;
};

/// It has no answer.
struct AnswerOrder {
  std::int64_t id = 0;
  pb::ServerMessage answer;  ///< A Refusal or a Moderated, whose list is whole.
};

}  // namespace tenwide::store

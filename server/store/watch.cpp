#include "server/store/watch.hpp"

#include <algorithm>
#include <utility>

#include "server/store/act_log.hpp"
#include "server/store/community.hpp"
#include "server/store/expiry.hpp"
#include "server/store/players.hpp"
#include "server/store/postgres/node_orders.hpp"
#include "server/store/sqlite/file_orders.hpp"

namespace tenwide::store {
namespace {

/// A report is not in the moderation log, so its end is only found by looking again.
constexpr std::int64_t kLongestUpkeepPauseMs = std::int64_t{60} * 60 * 1000;
constexpr std::int64_t kUpkeepRetryMs = 1000;

}  // namespace

void Watch::start() {
  last_change_ = database_.number("SELECT max(id) FROM amendments").value_or(0);
  earlier_orders_ = database_.number("SELECT max(id) FROM orders").value_or(0);
}

std::int64_t Watch::now() const {
  return options_.clock ? options_.clock() : present_time();
}

void Watch::record_link(std::string link) {
  unrecorded_link_ = std::move(link);
  next_upkeep_ = 0;
  keep_up();
}

void Watch::keep_up() {
  const std::int64_t time = now();
  if (time < next_upkeep_) return;
  try {
    if (unrecorded_link_ && unrecorded_link_ == setting(database_, kLinkSetting)) unrecorded_link_.reset();
    const auto next_due = [&] { return next_expiry(database_).value_or(time + kLongestUpkeepPauseMs); };
    if (unrecorded_link_ || next_due() <= time) {
      Transaction transaction = database_.begin_writing();
      expire(database_, time);
      if (unrecorded_link_) set_setting(database_, kLinkSetting, *unrecorded_link_);
      transaction.commit();
      unrecorded_link_.reset();
    }
    next_upkeep_ = std::min(next_due(), time + kLongestUpkeepPauseMs);
  } catch (const std::exception& error) {
    health_.failed(error);
    next_upkeep_ = time + kUpkeepRetryMs;
  }
}

std::optional<AdminChanges> Watch::take_changes() try {
  auto changes = changes_after(database_, last_change_, options_.note);
  if (changes) {
    community_changed_ = true;
    next_upkeep_ = 0;
  }
  return changes;
} catch (const std::exception& error) {
  health_.failed(error);
  return std::nullopt;
}

std::optional<CommunityState> Watch::take_community() try {
  if (!community_changed_) return std::nullopt;
  CommunityState state = community_state(database_);
  community_changed_ = false;
  return state;
} catch (const std::exception& error) {
  health_.failed(error);
  return std::nullopt;
}

std::vector<Order> Watch::take_orders() try {
  if (database_.shared()) return take_orders_for_node(database_, options_.node);
  return take_orders_in_file(dynamic_cast<FileDatabase&>(database_), earlier_orders_, now());
} catch (const std::exception& error) {
  health_.failed(error);
  return {};
}

}  // namespace tenwide::store

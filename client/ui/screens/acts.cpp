#include "client/ui/screens/acts.hpp"

#include <utility>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "common/text/format.hpp"

namespace tenwide::ui {
namespace {

using Acts = pb::Moderate;

constexpr float kActButtonGap = 6;

std::string activity_of(const ListRow& row) {
  const std::string& activity = row.activity();
  if (activity == "solo") return tr("In a solo game");
  if (activity == "queued") return tr("Quick match");
  if (activity == "watching") return tr("Watching");
  if (activity == "room") return tr("In the room {}", isolated(row.room()));
  return activity == "idle" ? tr("In the menus") : activity;
}

std::string minute_text(std::int64_t unix_ms) {
  return text::iso_time(unix_ms).substr(0, 16).replace(10, 1, " ") + " UTC";
}

}  // namespace

ActWords words_of(Act act) {
  switch (act) {
    case Acts::SAY: return {tr("Announce"), tr("Everyone on the server sees it, with your name.")};
    case Acts::KICK: return {tr("Kick"), tr("They are disconnected, and can come back.")};
    case Acts::MUTE: return {tr("Mute in chat"), tr("They can play, but not chat.")};
    case Acts::UNMUTE: return {tr("Lift the mute"), ""};
    case Acts::BAN:
      return {tr("Ban the name"),
              tr("The name is disconnected and kept out, and its games leave the rankings.")};
    case Acts::UNBAN:
    case Acts::UNBAN_ADDRESS: return {tr("Lift the ban"), ""};
    case Acts::BAN_ADDRESS:
      return {tr("Ban the address"), tr("Everyone at this address or range is disconnected and kept out.")};
    case Acts::CLOSE_ROOM: return {tr("Close the room"), tr("Everyone in it is sent out.")};
    case Acts::APPROVE: return {tr("Approve"), tr("The game is ranked as a person's.")};
    case Acts::REMOVE_GAME:
      return {tr("Remove the game"), tr("It leaves the rankings. The log can undo this for a week.")};
    case Acts::RESTORE_GAME: return {tr("Restore the game"), ""};
    case Acts::DISMISS: return {tr("Dismiss"), tr("The report is closed.")};
    case Acts::CHAT_OFF: return {tr("Turn chat off"), tr("Nobody on the server can chat.")};
    case Acts::CHAT_ON: return {tr("Turn chat on"), ""};
    case Acts::DRAIN: return {tr("Stop the server"), ""};
    default: return {tr("Report"), tr("The server's moderators see this, with your name.")};
  }
}

std::vector<Act> acts_for(Act list, const ListRow& row) {
  std::vector<Act> acts;
  const auto offer = [&](bool applies, Act act) {
    if (applies) acts.push_back(act);
  };
  const bool named = !row.name().empty();
  const bool of_game = !row.game_id().empty();
  const bool is_case = list == Acts::LIST_CASES;
  if (list == Acts::LIST_BANS) {
    offer(row.act() == Acts::MUTE, Acts::UNMUTE);
    offer(row.act() == Acts::BAN, Acts::UNBAN);
    offer(row.act() == Acts::BAN_ADDRESS, Acts::UNBAN_ADDRESS);
  } else if (list == Acts::LIST_ACTS) {
    offer(row.act() == Acts::REMOVE_GAME && row.until_ms() != 0, Acts::RESTORE_GAME);
  } else if (row.moderator()) {
    // Only the operator can act against a moderator.
    offer(of_game, Acts::REMOVE_GAME);
    offer(!row.room().empty(), Acts::CLOSE_ROOM);
  } else {
    const bool online = !row.address().empty();
    // With no subject at all, it is typed in.
    const bool blank = !named && !of_game && !online;
    offer(is_case, row.id() == 0 ? Acts::APPROVE : Acts::DISMISS);
    offer(of_game, Acts::REMOVE_GAME);
    offer(named && online, Acts::KICK);
    offer(named || blank, row.muted() ? Acts::UNMUTE : Acts::MUTE);
    offer(named || blank, Acts::BAN);
    offer(online || blank, Acts::BAN_ADDRESS);
    offer(!row.room().empty(), Acts::CLOSE_ROOM);
    offer(!is_case && (named || of_game), kReportAct);
  }
  return acts;
}

std::string details_of(Act list, const ListRow& row, std::string_view between) {
  std::string words;
  const auto add = [&](const std::string& part) {
    if (!part.empty()) (words += words.empty() ? "" : between) += part;
  };
  if (list == Acts::LIST_ONLINE) {
    add(row.address());
    add(activity_of(row));
    if (row.moderator()) add(tr("Moderator"));
    if (row.muted()) add(tr("Muted in chat"));
    return words;
  }
  if (list != Acts::LIST_CASES) add(row.act() == Acts::NONE ? row.activity() : words_of(row.act()).title);
  add(explain(row.flag()));
  if (row.flag() == pb::FLAG_NONE && !row.reason().empty())
    add(row.act() == Acts::SAY ? isolated(row.reason()) : tr("Reason: {}", isolated(row.reason())));
  if (row.until_ms() != 0 && row.act() != Acts::REMOVE_GAME) {
    add(tr("Until {}", minute_text(row.until_ms())));
  } else if (list == Acts::LIST_BANS) {
    add(tr("No end"));
  }
  // Nobody raises a flag, or makes a ban run out.
  if (row.flag() == pb::FLAG_NONE && !row.activity().ends_with("-ended"))
    add(row.by().empty() ? tr("By the operator") : tr("By {}", isolated(row.by())));
  add(minute_text(row.at_ms()));
  return words;
}

std::string subject_of(const ListRow& row) {
  if (!row.name().empty()) return row.name();
  return row.address().empty() ? row.game_id() : row.address();
}

Intent asking_about(Act act, ListRow row) {
  return [request = ActRequest{act, std::move(row)}](Context& context) { context.act_request = request; };
}

float height_of_act_buttons(const Canvas& canvas, std::size_t count) {
  const std::size_t rows = (count + 1) / 2;
  return static_cast<float>(rows) * (canvas.finger_sized(30) + kActButtonGap);
}

void draw_act_buttons(DrawContext& context, Gui& gui, Rect& area, const std::vector<Act>& acts,
                      const ListRow& row) {
  const Rect cells = area.cut_top(height_of_act_buttons(gui.canvas, acts.size()));
  int index = 0;
  for (const Act act : acts) {
    Rect cell = cells.cell(index++, 2, gui.canvas.finger_sized(30), kActButtonGap);
    if (act == acts.back() && index % 2 == 1) cell.w = cells.w;
    if (button(gui, "act", cell, words_of(act).title + "…", {.size = 12}))
      context.queue(asking_about(act, row));
  }
}

bool can_report(const DrawContext& context, std::string_view name) {
  const client::Model& model = context.model();
  return context.address() && !context.embedded() && model.server_has(pb::FEATURE_MODERATION) &&
         (name.empty() || name != model.welcome->name());
}

bool report_button(DrawContext& context, Gui& gui, Rect rect, std::string_view name, std::string_view game_id,
                   ButtonStyle style) {
  const bool moderator = context.model().rights.moderator();
  if (!button(gui, "report", rect, moderator ? tr("Moderate…") : tr("Report") + "…", style)) return false;
  ListRow row;
  row.set_name(std::string(name));
  row.set_game_id(std::string(game_id));
  context.queue(asking_about(moderator ? Acts::LIST_ONLINE : kReportAct, std::move(row)));
  return true;
}

}  // namespace tenwide::ui

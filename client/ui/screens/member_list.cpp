#include "client/ui/screens/member_list.hpp"

#include <algorithm>
#include <vector>

#include "client/ui/paint/whole_text.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/room_state.hpp"
#include "client/ui/screens/rule_words.hpp"
#include "common/wire/room_rules.hpp"

namespace tenwide::ui {
namespace {

bool has_second_line(const pb::Room::Member& member) {
  return member.team() != 0 || member.has_handicap();
}

float member_row_height(const Canvas& canvas, const pb::Room& room) {
  return canvas.finger_sized(std::ranges::any_of(room.members(), has_second_line) ? 38 : 28);
}

/// From 1.
int place_in_queue(const pb::Room& room, const pb::Room::Member& member) {
  int place = 1;
  for (const pb::Room::Member& other : room.members()) {
    if (&other == &member) break;
    if (other.queued()) ++place;
  }
  return place;
}

void draw_member(Canvas& canvas, Rect line, const client::Model& model, const pb::Room::Member& member) {
  const pb::Room& room = model.room->state;
  const auto tag = [&](const std::string& label, Colour colour) {
    badge(canvas, line.cut_right(canvas.width_of(label, 10) + 8, 4), label, colour);
  };
  if (member.away()) {
    tag(tr("Away"), theme::kDanger);
  } else if (in_play(model, member.id())) {
    tag(tr("Playing"), theme::kGood);
  } else if (member.sitting_out()) {
    tag(tr("Sitting out"), theme::kMuted);
  } else if (member.queued()) {
    tag(tr("Queue: {}", place_in_queue(room, member)), theme::kBot);
  } else if (member.ready()) {
    tag(tr("Ready"), theme::kGood);
  }
  if (member.id() == room.host()) tag(tr("Host"), theme::kAccent);
  if (model.muted.contains(member.name())) tag(tr("Muted"), theme::kMuted);
  if (member.wins() > 0) tag(fmt::format("★ {}", member.wins()), theme::kText);
  if (member.has_rating()) tag(std::to_string(member.rating()), theme::kText);

  line = line.centred(line.w, has_second_line(member) ? 32 : 18);
  draw_whole_name(canvas, line.cut_top(18), member.name(), member.bot());
  if (member.team() != 0)
    line.cut_left(canvas.text(line, team_name(member.team()), {10, theme::team_colour(member.team())}), kGap);
  if (member.has_handicap()) canvas.text(line, handicap_name(member.handicap()), {10, theme::kMuted});
}

}  // namespace

float MemberList::height(const Canvas& canvas, const pb::Room& room) {
  return static_cast<float>(room.members_size()) * (member_row_height(canvas, room) + ScrollList::kRowGap);
}

const pb::Room::Member* MemberList::draw(const DrawContext& context, Gui& gui, Rect rect,
                                         const client::RoomView& room) {
  std::vector<const pb::Room::Member*> members;
  for (std::uint32_t team = 0; team <= wire::kMostTeams; ++team) {
    for (const pb::Room::Member& member : room.state.members()) {
      if (member.team() == team) members.push_back(&member);
    }
  }
  const pb::Room::Member* chosen = nullptr;
  const float each = member_row_height(gui.canvas, room.state);
  for (const auto [index, line] : list_.lay_out(gui, rect, static_cast<int>(members.size()), each)) {
    const pb::Room::Member& member = *members[index];
    if (row(gui, "member", line, member.id() == room.own_member)) chosen = &member;
    if (member.team() != 0) {
      const Colour colour = theme::team_colour(member.team());
      gui.canvas.rounded(line, kRadius, colour.faded(0.08F));
      gui.canvas.rounded({line.x + 3, line.y + 6, 3, line.h - 12}, 1.5F, colour);
    }
    draw_member(gui.canvas, line.inset(11, 0), context.model(), member);
  }
  return chosen;
}

}  // namespace tenwide::ui

#include "client/ui/screens/match_notes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "client/ui/paint/compact_seat.hpp"
#include "client/ui/paint/words.hpp"
#include "client/ui/screens/rule_words.hpp"

namespace tenwide::ui {
namespace {

constexpr Millis kMessageIsNewFor = 10'000;
constexpr Millis kExitIsNewFor = 6000;

struct MatchNote {
  std::vector<std::string> lines;
  Colour colour;
  Colour plate;
};

/// Hands out the height of the notes, for as long as there is any.
class NoteSpace {
 public:
  NoteSpace(Canvas& canvas, Rect rect)
      : canvas_(canvas), rect_(rect), size_(notes_text_size(canvas)), left_(rect.h + kApart) {}

  /// Returns whether any of it had room.
  bool add(std::vector<MatchNote>& notes, const std::string& words, Colour colour, Colour plate) {
    const auto most = static_cast<int>((left_ - kApart) / line_height());
    if (most <= 0 || words.empty()) return false;
    std::vector<std::string> lines = canvas_.wrap(words, rect_.w - 2 * kMargin, size_);
    if (std::ssize(lines) > most) {
      lines.resize(static_cast<std::size_t>(most));
      lines.back() += "…";
    }
    left_ -= height_of(notes.emplace_back(MatchNote{std::move(lines), colour, plate})) + kApart;
    return true;
  }

  void draw_at_top(const MatchNote& note, Align align) {
    draw(rect_.cut_top(height_of(note), kApart), note, align);
  }
  void draw_at_foot(const MatchNote& note) {
    draw(rect_.cut_bottom(height_of(note), kApart), note, Align::Left);
  }

 private:
  static constexpr float kApart = 2;
  static constexpr float kMargin = 6;

  [[nodiscard]] float line_height() const { return size_ * (canvas_.wide() ? 1.42F : 1.26F); }
  [[nodiscard]] float height_of(const MatchNote& note) const {
    return line_height() * static_cast<float>(note.lines.size());
  }

  void draw(Rect place, const MatchNote& note, Align align) {
    float width = 0;
    for (const std::string& line : note.lines) width = std::max(width, canvas_.width_of(line, size_));
    if (note.plate.a > 0)
      canvas_.rounded({place.x, place.y, std::min(width + 2 * kMargin, place.w), place.h}, 5, note.plate);
    for (const std::string& line : note.lines)
      canvas_.text(place.cut_top(line_height()).inset(kMargin, 0), line, {size_, note.colour, align});
  }

  Canvas& canvas_;
  Rect rect_;
  float size_;
  float left_;
};

std::string exit_text(const SeatView& seat) {
  if (!seat.knocked_out_by) return tr("{} is out", isolated(seat.name));
  return tr("{} knocked out {}", isolated(seat.knocked_out_by_name), isolated(seat.name));
}

}  // namespace

std::string terms_of(const DrawContext& context, const Scene& scene) {
  pb::RoomRules room_rules = *scene.room_rules;
  // The score shows these.
  room_rules.clear_teams();
  if (scene.before_start || scene.set->first_to() > 0) room_rules.clear_first_to();
  std::string words = rules_summary(*context.model().modes.mode_behind(scene.ruleset), room_rules);
  for (const SeatView& seat : scene.seats) {
    const std::string handicap = handicap_summary(seat.handicap);
    if (!handicap.empty()) words += (words.empty() ? "" : "\n") + isolated(seat.name) + ": " + handicap;
  }
  return words;
}

float notes_text_size(const Canvas& canvas) {
  return canvas.touch() ? 11 * compact_zoom(canvas) : 11;
}

void draw_notes(DrawContext& context, Canvas& canvas, Rect rect, const Scene& scene,
                const MatchEvents& events, const std::string& hint, const std::string& standing) {
  constexpr std::size_t kMostExits = 3;
  constexpr std::size_t kMostMessages = 8;
  const auto is_new = [&](Millis since, Millis length) {
    const Millis left = since + length - context.now();
    if (left > 0) context.redraw_in(left);
    return left > 0;
  };
  NoteSpace space(canvas, rect);
  std::vector<MatchNote> messages;
  std::size_t unseen = scene.chat != nullptr ? scene.chat->size() : 0;
  const auto add_message = [&](bool fresh) {
    if (unseen == 0 || messages.size() >= kMostMessages) return false;
    const client::ChatLine& said = (*scene.chat)[--unseen];
    // An announcement is shown over every screen already.
    return said.announced ||
           space.add(messages, isolated(said.name) + ": " + isolated(said.text),
                     theme::kText.faded(fresh ? 1 : 0.8F), fresh ? theme::kHover : theme::kPanel);
  };
  if (is_new(events.message_at(), kMessageIsNewFor)) add_message(true);
  std::vector<MatchNote> exits;
  for (const MatchEvents::Exit& exit : events.exits() | std::views::reverse) {
    if (exits.size() == kMostExits || !is_new(exit.at, kExitIsNewFor)) break;
    const SeatView& seat = scene.seats[exit.seat];
    Colour colour = theme::kDanger;
    if (seat.knocked_out_by && scene.seats[*seat.knocked_out_by].own) colour = theme::kAccent;
    space.add(exits, exit_text(seat), colour.mixed(theme::kText, 0.3F), colour.faded(0.2F));
  }
  std::vector<MatchNote> top;
  space.add(top, hint, theme::kAccent, theme::kAccent.faded(0));
  space.add(top, standing, theme::kMuted, theme::kMuted.faded(0));
  while (add_message(false)) {
  }

  for (const MatchNote& note : top) space.draw_at_top(note, canvas.wide() ? Align::Left : Align::Centre);
  for (const MatchNote& note : messages) space.draw_at_foot(note);
  for (const MatchNote& note : exits) space.draw_at_foot(note);
}

}  // namespace tenwide::ui

#include "client/ui/paint/effects.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/field_view.hpp"
#include "client/ui/paint/words.hpp"

namespace tenwide::ui {
namespace {

constexpr Millis kLockTime = 110;
constexpr Millis kClearTime = 320;
constexpr Millis kLossTime = 600;
constexpr Millis kCallOutTime = 1300;
constexpr Millis kCallOutRise = 140;
constexpr Millis kEffectFrame = 16;

/// From 1 down to 0 over the effect's length.
float remaining(Millis age, Millis length) {
  return std::clamp(1 - static_cast<float>(age) / static_cast<float>(length), 0.F, 1.F);
}

/// Each cleared row breaks into sparks, which shrink as they fly apart.
void draw_clear(Canvas& canvas, Rect field, const rules::Lock& lock, float left) {
  const bool grand = lock.clear.difficult();
  const Colour light = grand ? theme::kAccent : theme::kText;
  for (int y = 0; y < rules::kVisibleRows; ++y) {
    if (((lock.cleared_rows >> y) & 1) == 0) continue;
    const Rect first = cell_rect(field, {0, y});
    canvas.fill({field.x, first.y, field.w, first.h}, light.faded(left * left * 0.7F));
    for (int x = 0; x < rules::kWidth; ++x) {
      const float lift =
          static_cast<float>((x * 7 + y * 3) % 5) * (1 - left) * first.h * (grand ? 0.7F : 0.3F);
      const Rect spark = cell_rect(field, {x, y}).inset(first.w * (0.5F - 0.35F * left));
      canvas.fill(spark.moved(0, -lift), light.faded(left * 1.5F));
    }
  }
  if (grand) canvas.outline(field, 0, field.w / 50, light.faded(left));
}

/// The rows that were cancelled turn green on the garbage bar, and float away from it.
void draw_cancelling(Canvas& canvas, Rect field, int rows, float left) {
  for (int y = 0; y < std::min(rows, rules::kVisibleRows); ++y) {
    const Rect row = cell_rect(field, {0, y});
    const float lift = row.h * (1 - left) * static_cast<float>(2 + y);
    canvas.fill(row.moved(-0.6F * row.w, -lift).inset(row.w * (0.4F - 0.25F * left)),
                theme::kGood.faded(2 * left));
  }
}

}  // namespace

std::vector<std::string> call_outs_of(const rules::Clear& clear, int back_to_backs) {
  std::vector<std::string> lines;
  if (clear.perfect) lines.push_back(tr("Perfect clear"));
  if (clear.spin != rules::Spin::None) {
    const std::string spin = clear.spin == rules::Spin::Mini ? tr("Mini T-spin") : tr("T-spin");
    if (clear.rows == 0) lines.push_back(spin);
    if (clear.rows == 1) lines.push_back(tr("{} single", spin));
    if (clear.rows == 2) lines.push_back(tr("{} double", spin));
    if (clear.rows >= 3) lines.push_back(tr("{} triple", spin));
  } else if (clear.rows >= 4) {
    lines.push_back(tr("Quad"));
  }
  if (clear.back_to_back)
    lines.push_back(tr("Back-to-back") + (back_to_backs > 1 ? fmt::format(" ×{}", back_to_backs) : ""));
  if (clear.combo > 0) lines.push_back(tr("Combo {}", clear.combo));
  return lines;
}

std::vector<Cue> Effects::observe(const rules::Board& board, Millis now) {
  std::vector<Cue> cues;
  if (locks_ && board.locks > *locks_ && board.last_lock) {
    const rules::Lock& lock = *board.last_lock;
    if (lock.clear.rows > 0) {
      clearing_ = lock;
      cleared_at_ = now;
    } else {
      locked_ = board.ruleset->rotation().cells(lock.placement);
      locked_at_ = now;
    }
    std::vector<std::string> lines = call_outs_of(lock.clear, board.back_to_backs);
    if (board.cancelled > cancelled_) {
      cancelled_rows_ = board.cancelled - cancelled_;
      cancelled_at_ = now;
      lines.push_back(tr("Cancelled {}", cancelled_rows_));
    }
    if (!lines.empty()) call_out(std::move(lines), now);
    const Cue plain = board.lines > lines_ ? Cue::Clear : Cue::Lock;
    cues.push_back(lock.clear.difficult() ? Cue::Quad : plain);
  }
  if (locks_ && board.risen > risen_) cues.push_back(Cue::Garbage);
  if (locks_ && board.over() && !over_) {
    const bool won = board.ending == rules::Ending::Goal || board.ending == rules::Ending::Survived;
    cues.push_back(won ? Cue::Win : Cue::GameOver);
    if (!won) lost_at_ = now;
  }
  locks_ = std::max(locks_.value_or(0), board.locks);
  lines_ = std::max(lines_, board.lines);
  risen_ = std::max(risen_, board.risen);
  cancelled_ = std::max(cancelled_, board.cancelled);
  over_ = over_ || board.over();
  return cues;
}

void Effects::call_out(std::vector<std::string> lines, Millis now) {
  called_ = std::move(lines);
  called_at_ = now;
}

void Effects::draw_lock(Canvas& canvas, Rect field, Millis age) const {
  for (const rules::Point cell : locked_) {
    if (cell.y >= rules::kVisibleRows) continue;
    canvas.fill(cell_rect(field, cell), theme::kText.faded(0.6F * remaining(age, kLockTime)));
  }
}

void Effects::draw_call_outs(Canvas& canvas, Rect field, float rise) const {
  const float cell = field.w / rules::kWidth;
  Rect rest = field.moved(0, cell * (4.5F + rise));
  bool first = true;
  for (const std::string& line : called_) {
    const float size = std::max(cell * (first ? 0.95F : 0.7F), 10.F);
    const Rect strip = rest.cut_top(size * 1.6F, 2);
    const Rect pill = strip.centred(canvas.width_of(line, size) + size * 2, strip.h);
    canvas.rounded(pill, pill.h / 2, theme::kWell.faded(0.7F));
    canvas.text(pill, line, {size, first ? theme::kAccent : theme::kGood, Align::Centre, true});
    first = false;
  }
}

std::optional<Millis> Effects::draw(Canvas& canvas, Rect field, Millis now, bool reduced_motion) const {
  bool moving = false;
  const auto running = [&](Millis since, Millis length) {
    const bool runs = !reduced_motion && now - since < length;
    moving = moving || runs;
    return runs;
  };
  if (running(locked_at_, kLockTime)) draw_lock(canvas, field, now - locked_at_);
  if (running(cleared_at_, kClearTime)) {
    draw_clear(canvas, field, clearing_, remaining(now - cleared_at_, kClearTime));
  }
  if (running(cancelled_at_, kLossTime))
    draw_cancelling(canvas, field, cancelled_rows_, remaining(now - cancelled_at_, kLossTime));
  if (running(lost_at_, kLossTime)) {
    const float left = remaining(now - lost_at_, kLossTime);
    canvas.gradient({field.x, field.y, field.w, field.h * (1 - left * left)}, theme::kDanger.faded(0),
                    theme::kDanger.faded(0.6F * left));
  }
  const Millis call_out_left = called_at_ + kCallOutTime - now;
  if (call_out_left > 0) {
    const float rise = running(called_at_, kCallOutRise) ? remaining(now - called_at_, kCallOutRise) : 0;
    draw_call_outs(canvas, field, rise * rise);
  }
  if (moving) return kEffectFrame;
  return call_out_left > 0 ? std::optional(call_out_left) : std::nullopt;
}

}  // namespace tenwide::ui

#include "client/ui/screens/queue_page.hpp"

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {

void QueuePage::draw(DrawContext& context, Gui& gui) {
  const bool queueing = context.model().activity == client::Activity::Queueing;
  fit_to_phone(gui.canvas);
  Rect area = page(gui.canvas, queueing ? tr("Quick match") : tr("Rooms"), 420, server_text(context));
  back_button(context, gui, footer(area));
  empty_state(gui.canvas, area, queueing ? tr("Looking for an opponent…") : tr("Loading…"));
}

}  // namespace tenwide::ui

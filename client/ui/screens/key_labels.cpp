#include "client/ui/screens/key_labels.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/paint/words.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {

std::string label_of(Platform& platform, client::Key key) {
  using enum client::Key;
  switch (key) {
    case Left:
    case PadLeft: return "←";
    case Right:
    case PadRight: return "→";
    case Up:
    case PadUp: return "↑";
    case Down:
    case PadDown: return "↓";
    case StickLeft: return tr("Stick {}", "←");
    case StickRight: return tr("Stick {}", "→");
    case StickUp: return tr("Stick {}", "↑");
    case StickDown: return tr("Stick {}", "↓");
    case Space: return tr("Space");
    case Escape: return "Esc";
    case LeftCtrl:
    case RightCtrl: return "Ctrl";
    case LeftShift:
    case RightShift: return "Shift";
    case PadLeftBumper: return "LB";
    case PadRightBumper: return "RB";
    default: break;
  }
  if (const char32_t legend = platform.legend_of(key)) return text::encode({&legend, 1});
  const std::string name = client::name_of(key);
  if (key > PadStart) return tr("Button {}", name.substr(3));
  return name.starts_with("Pad") || name.starts_with("Num") ? name.substr(3) : name;
}

std::vector<std::string> labels_of(Platform& platform, const client::Bindings& bindings,
                                   client::Command command, bool gamepad) {
  std::vector<std::string> labels;
  for (const client::Key key : bindings.keys(command)) {
    std::string label = label_of(platform, key);
    if (client::is_gamepad(key) == gamepad && std::ranges::find(labels, label) == labels.end()) {
      labels.push_back(std::move(label));
    }
  }
  return labels;
}

}  // namespace tenwide::ui

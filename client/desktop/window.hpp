#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "client/ui/platform.hpp"

namespace tenwide::ui {

struct WindowOptions {
  Vec smallest;

  unsigned icon_size = 0;
  std::vector<std::uint8_t> icon;  ///< Rows of RGBA bytes.
};

class Window : public Platform {
 public:
  /// What has happened since the last call, in order. It does not block.
  virtual std::vector<InputEvent> poll() = 0;
  virtual void show(const Picture& picture) = 0;
  /// False if no sound device could be opened. The game is then silent.
  [[nodiscard]] virtual bool audible() const = 0;
};

/// Throws std::runtime_error, with the cause and its cure, if there is no display or no font.
std::unique_ptr<Window> open_window(WindowOptions options);

}  // namespace tenwide::ui

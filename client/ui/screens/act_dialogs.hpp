#pragma once

#include <optional>
#include <string>

#include "client/ui/screens/acts.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::ui {

/// Takes up Context::act_request, over any screen. A menu says what can be done to someone or something, and
/// one form asks for what a report or an act needs, sends it, and says why it was refused.
class ActDialogs {
 public:
  [[nodiscard]] bool is_open() const { return request_.has_value(); }
  void update(Context& context);
  void draw(DrawContext& context, Gui& gui);

 private:
  [[nodiscard]] bool is_menu() const;
  void open(Context& context, ActRequest request);
  void send(Context& context);
  void take_answer(Context& context, const pb::ServerMessage& answer);
  void draw_menu(DrawContext& context, Gui& gui);
  void draw_form(DrawContext& context, Gui& gui);
  /// Returns whether Enter was pressed in one of them.
  bool draw_fields(Gui& gui, Rect inside);
  void cancel_button(DrawContext& context, Gui& gui, Rect rect, const std::string& label);

  static constexpr std::size_t kLongestSubject = 64;

  std::optional<ActRequest> request_;
  bool typed_ = false;  // The subject is in a field.
  TextEdit subject_{kLongestSubject};
  TextEdit reason_{text::kLongestMessage};
  int duration_ = 0;
  bool waiting_ = false;  // For the answer to the form, or for the rest of the menu's row.
  std::string problem_;
};

}  // namespace tenwide::ui

#include "client/ui/screens/context.hpp"

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {

void Context::save_settings() {
  if (const auto failure = preferences.save()) toast(tr("Settings cannot be saved: {}", *failure));
  configure_link();
}

void Context::configure_link() {
  link.configure({.require_trusted = settings().require_trusted_certificate, .usual_name = settings().name});
}

void Context::reconnect_if_asked() {
  if (auto next = std::exchange(next_link_, std::nullopt)) link.aim(link.address(), std::move(next->name));
}

void Context::apply_language() {
  use_language(settings().language.value_or(locale::system_language()));
}

text::Name Context::usual_name(bool remote) {
  if (settings().name.empty() && remote) {
    settings().name = fmt::format("Player {}", 10'000 + now % 90'000);
    save_settings();
  }
  return *text::parse_name(settings().name.empty() ? "Player" : settings().name);
}

void Context::push(ScreenPtr screen) {
  stack_.push_back(std::move(screen));
  redraw_in(0);
}

void Context::pop() {
  if (stack_.size() <= 1) return;
  left_.push_back(std::move(stack_.back()));
  stack_.pop_back();
  left_.back()->leave(*this);
  redraw_in(0);
}

void Context::replace(ScreenPtr screen) {
  pop();
  push(std::move(screen));
}

void Context::go_home() {
  while (stack_.size() > 1) pop();
}

void Context::play(Cue cue) {
  std::vector<std::int16_t>& samples = sounds_[cue];
  if (samples.empty()) samples = synthesize(cue);
  desktop.play(static_cast<int>(cue), samples, kSampleRate, settings().volume);
}

void Context::toast(std::string message) {
  constexpr Millis kGlance = 1200;
  constexpr Millis kPerByte = 50;
  toast_text = std::move(message);
  toast_until = now + kGlance + kPerByte * static_cast<Millis>(toast_text.size());
  redraw_in(0);
}

void Context::notify(std::string title, std::string message) {
  notices.push_back({std::move(title), std::move(message)});
  redraw_in(0);
}

}  // namespace tenwide::ui

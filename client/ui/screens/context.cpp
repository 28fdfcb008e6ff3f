#include "client/ui/screens/context.hpp"

#include "client/ui/paint/words.hpp"

namespace tenwide::ui {

void Context::save_settings() {
  if (const auto failure = preferences.save()) toast(tr("Settings cannot be saved: {}", *failure));
  configure_server();
}

void Context::configure_server() {
  server.configure(
      {.require_trusted = settings().require_trusted_certificate, .usual_name = settings().name});
}

bool Context::start_session() {
  const auto error = server.start_session();
  if (error) fail(*error);
  return !error;
}

void Context::reconnect_if_asked() {
  if (auto next = std::exchange(reconnection_, std::nullopt)) {
    server.select(server.address(), std::move(next->name));
    unclaimed_name.reset();
  }
}

void Context::apply_language() {
  use_language(settings().language.value_or(services.system.language()));
}

std::optional<text::Name> Context::usual_name(bool remote) {
  if (in_browser()) return text::parse_name(settings().name);
  if (settings().name.empty() && remote) {
    settings().name = fmt::format("Player {}", 10'000 + now % 90'000);
    save_settings();
  }
  return text::parse_name(settings().name.empty() ? "Player" : settings().name);
}

bool is_numbered_name(std::string_view name) {
  return name.size() == 12 && name.starts_with("Player ") &&
         name.find_first_not_of("0123456789", 7) == std::string_view::npos;
}

void Context::keep_name() {
  const auto name = text::parse_name(model().welcome->name());
  if (!name) return;
  settings().name = name->shown;
  unclaimed_name.reset();
  save_settings();
}

void Context::push(ScreenPtr screen) {
  stack_.push_back(std::move(screen));
  redraw_in(0);
}

void Context::pop() {
  if (stack_.size() <= 1) return;
  closed_screens_.push_back(std::move(stack_.back()));
  stack_.pop_back();
  closed_screens_.back()->leave(*this);
  redraw_in(0);
}

void Context::replace(ScreenPtr screen) {
  pop();
  push(std::move(screen));
}

void Context::go_to_title() {
  while (stack_.size() > 1) pop();
}

void Context::disconnect_to_title(std::optional<text::Name> name) {
  // Without a session, a game's screen gives nothing up when it is left.
  server.select(server.address(), std::nullopt);
  go_to_title();
  server.select(server.address(), std::move(name));
  redraw_in(0);
}

void Context::play(Cue cue) {
  if (embedded()) return;
  std::vector<std::int16_t>& samples = sounds_[cue];
  if (samples.empty()) samples = synthesize(cue);
  platform.play(static_cast<int>(cue), samples, kSampleRate, settings().volume);
}

void Context::toast(std::string message) {
  constexpr Millis kShortestToast = 1200;
  constexpr Millis kPerByte = 50;
  toast_text = std::move(message);
  toast_until = now + kShortestToast + kPerByte * static_cast<Millis>(toast_text.size());
  redraw_in(0);
}

void Context::notify(std::string title, std::string message) {
  notices.push_back({std::move(title), std::move(message)});
  redraw_in(0);
}

void Context::fail(const ServiceError& error) {
  go_to_title();
  notify(tr("That did not work"), error.text);
}

}  // namespace tenwide::ui

#include "tests/client/ui/explore/user.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "client/native/identities.hpp"
#include "common/files/files.hpp"
#include "common/text/unicode.hpp"
#include "tests/client/ui/explore/checks.hpp"
#include "tests/client/ui/explore/inventory.hpp"
#include "tests/support/process.hpp"

namespace tenwide::explore {
namespace {

using Kind = ui::InputEvent::Kind;

constexpr const char* kUserName = "Ada";

}  // namespace

std::string Place::text() const {
  return screen + (phase.empty() ? "" : "/" + phase) + (dialog.empty() ? "" : " [" + dialog + "]");
}

User::User(std::uint64_t seed, Offline offline) : world(seed), offline_(offline) {
  for (const auto& [variable, value] : test::home_in(home_.path()))
    setenv(variable.c_str(), value.c_str(), 1);
  std::filesystem::current_path(home_.path());
  fill_home();
  open(offline == Offline::Embedded ? ui::LaunchOptions{} : online());
}

void User::fill_home() {
  for (const char* sample : {"classic", "match", "sprint"}) {
    const std::string name = fmt::format("{}.twreplay", sample);
    home_.write("Downloads/" + name, test::contents_of(test::data_file("golden/" + name)));
  }
  web_page.picked = test::contents_of(test::data_file("golden/sprint.twreplay"));
  // More than fit on a page.
  for (int copy = 0; copy < 9; ++copy) home_.write(fmt::format("damaged{}.twreplay", copy), "not a replay");
  meet_two_servers();
}

void User::meet_two_servers() {
  std::filesystem::remove(client::default_identities_file());
  const auto name = text::parse_name(kUserName);
  client::Identities().credentials_for({client::place_of(*online().connect), std::string(64, 'a')}, name);
  client::Identities().credentials_for({"other.test:10020", std::string(64, 'b')}, name);
}

ui::LaunchOptions User::online() {
  return {.connect = wire::parse_address(World::kAddress), .name = text::parse_name(kUserName)};
}

void User::open_with_settings(const std::optional<std::string>& contents) {
  app_.reset();
  services_.reset();
  const std::filesystem::path file = client::default_settings_file();
  const auto leave_as = [&](const std::optional<std::string>& wanted) {
    std::filesystem::remove(file);
    if (wanted) files::replace_atomically(file, *wanted);
  };
  const auto before = std::filesystem::exists(file) ? std::optional(test::contents_of(file)) : std::nullopt;
  leave_as(contents);
  open({});
  leave_as(before);
}

void User::open(ui::LaunchOptions launch) {
  app_.reset();
  services_.reset();
  held_.clear();
  ++times_opened;
  // What the walk does to the keys lasts only until the next start.
  launch.keys = client::Layout::Standard;
  launch.language = locale::Language::English;
  const ui::Services desktop = services_.emplace(world, offline_).all();
  app_ =
      std::make_unique<ui::App>(platform, launch.from_link ? web_page.in_place_of(desktop) : desktop, launch);
  app_->elements();
  show();
}

Millis User::now() const {
  return services_->now();
}

void User::note(const std::string& step) {
  steps_.push_back(fmt::format("{}: {}", place().text(), step));
}

void User::show() {
  const Millis now = this->now();
  const bool drawn = app_->step(now);
  if (!app_->closed() && app_->context().redraw_at > now) {
    const Place before = std::exchange(place_, place_of_app());
    const bool changed = place_ != before || widgets_.size() != app_->gui().widgets().size();
    widgets_ = app_->gui().widgets();
    places_seen.insert(place_);
    check_frame(*this);
    if (changed) check_elements(*this);
    if (drawn && place_ != before) check_that_drawing_changes_nothing(*this);
  }
  if (!drawn) return;
  // The App counts the time to its next frame from the step after this one.
  app_->step(now);
}

void User::frame(Millis duration) {
  world.advance(duration);
  if (offline_ == Offline::Embedded) {
    // A message from the server ends the wait at once, which would be too soon for the App to draw, and
    // place() would be stale.
    constexpr Millis kShortestFrame = 10;
    for (const Millis end = now() + kShortestFrame; now() < end;) ui::wait_for_work(*app_);
  }
  if (app_->closed()) open(dice.one_in(4) ? ui::LaunchOptions{} : online());
  show();
}

void User::wait(Millis duration, const std::function<bool()>& enough) {
  // Frames grow longer, since most of what a step sets off happens at once.
  constexpr Millis kLongestFrame = 500;
  for (Millis length = 20; duration > 0; length = std::min(length * 2, kLongestFrame)) {
    frame(std::min(length, duration));
    duration -= length;
    if (enough && enough()) return;
  }
}

void User::send(const ui::InputEvent& event) {
  if (event.kind == Kind::KeyDown) held_.insert(event.key);
  if (event.kind == Kind::KeyUp) held_.erase(event.key);
  if (!app_->closed()) app_->handle(event, now());
}

void User::tap(Key key) {
  send({.kind = Kind::KeyDown, .key = key});
  send({.kind = Kind::KeyUp, .key = key});
}

void User::tap(client::Command command) {
  const std::vector<Key>& keys = app_->context().settings().bindings.keys(command);
  if (!keys.empty()) tap(keys.front());
}

void User::let_go_of_everything() {
  while (!held_.empty()) send({.kind = Kind::KeyUp, .key = *held_.begin()});
  for (int finger = 1; finger <= kFingers; ++finger) send({.kind = Kind::PointerCancel, .finger = finger});
  send({.kind = Kind::FocusGained});
}

void User::type(std::string_view utf8) {
  const std::u32string characters = text::decode(utf8).value();
  for (const char32_t character : characters) send({.kind = Kind::Text, .character = character});
}

void User::drag(ui::Vec from, ui::Vec to) {
  const float scale = app_->gui().canvas.scale();
  const int finger = platform.touch ? 1 : 0;
  send({.kind = Kind::PointerDown, .at = from * scale, .finger = finger});
  if (from != to) send({.kind = Kind::PointerMove, .at = to * scale, .finger = finger});
  send({.kind = Kind::PointerUp, .at = to * scale, .finger = finger});
}

bool User::operate(const std::string& id, const ui::Operation& operation) {
  return app_->operate(id, operation, now());
}

void User::go_back() {
  app_->go_back(now());
}

void User::resize(ui::Vec pixels) {
  platform.pixels = pixels;
  send({.kind = Kind::Exposed});
}

void User::fill_in(const Widget& widget) {
  if (Inventory::of_window().call_of(widget.id.key, widget.site).function != "text_field") return;
  static constexpr std::array kWords{World::kAddress, Crowd::kRoom, Crowd::kSoloist,
                                     kUserName,       "a:b:c",      "~/Downloads/match.twreplay"};
  platform.copied = dice.pick(kWords);
  send({.kind = Kind::KeyDown, .key = Key::LeftCtrl});
  tap(Key::A);
  tap(Key::V);
  send({.kind = Kind::KeyUp, .key = Key::LeftCtrl});
}

bool User::click(const Widget& widget) {
  const int before = app_->gui().activations();
  const ui::Vec point{widget.rect.x + widget.rect.w * dice.between(0.05F, 0.95F), widget.rect.centre().y};
  if (widget.id.key == "control") {
    // Fingers on an on-screen button go straight to the game. Only a mouse uses it as a widget.
    for (const Kind kind : {Kind::PointerDown, Kind::PointerUp})
      send({.kind = kind, .at = point * app_->gui().canvas.scale()});
  } else {
    drag(point, point);
  }
  const bool answered = app_->gui().activations() > before;
  if (answered) fill_in(widget);
  return answered;
}

bool User::reach_by_keys(const Widget& widget) {
  const Place from = place_of_app();
  const auto focused = [&] { return app_->gui().focused() == widget.id; };
  for (std::size_t left = widgets().size(); left > 0 && !focused(); --left) tap(Key::Tab);
  if (!focused() || place_of_app() != from) return false;
  fill_in(widget);
  const int before = app_->gui().activations();
  tap(Key::Enter);
  const bool answered = app_->gui().activations() > before;
  // Enter does not move a slider.
  if (focused() && place_of_app() == from) tap(dice.one_in(2) ? Key::Left : Key::Right);
  return answered;
}

Place User::place_of_app() const {
  const ui::Screen& top = app_->context().top();
  const auto dialog = app_->gui().dialog();
  return {std::string(top.name()), std::string(top.phase()),
          dialog ? Inventory::of_window().dialog_at(*dialog).text() : ""};
}

}  // namespace tenwide::explore

#include "tests/client/ui/player.hpp"

#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "client/native/network.hpp"
#include "common/bot/bot.hpp"
#include "common/text/unicode.hpp"
#include "tests/support/process.hpp"

namespace tenwide::ui {

std::string text_in(const Picture& picture) {
  constexpr std::size_t kGlyphVertices = 6;
  std::u32string characters;
  Vec last{-100, -100};
  std::size_t first = 0;
  for (const Picture::Batch& batch : picture.batches) {
    for (std::size_t at = first; batch.text_size > 0 && at < batch.end; at += kGlyphVertices) {
      const Vertex& corner = picture.vertices[at];
      const float step = corner.at.x - last.x;
      const bool bold_twin =
          corner.at.y == last.y && step > 0 && step < static_cast<float>(batch.text_size) / 4;
      if (corner.at.y != last.y) characters += U' ';
      if (!bold_twin) characters += static_cast<char32_t>(corner.texel.x);
      last = corner.at;
    }
    first = batch.end;
  }
  return text::encode(characters);
}

LaunchOptions Player::on(const std::string& address, std::string_view name) {
  return {.connect = wire::parse_address(address), .name = text::parse_name(name)};
}

void Player::use_home() const {
  for (const auto& [variable, value] : test::home_in(home.path())) {
    const char* current = std::getenv(variable.c_str());
    if (current == nullptr || value != current) setenv(variable.c_str(), value.c_str(), 1);
  }
}

void Player::open(const LaunchOptions& launch) {
  app_.reset();
  services_.reset();
  use_home();
  if (launch.from_link) setenv("LANGUAGE", "en", 1);
  const Services desktop = services_.emplace().all();
  services_->hosting.listen = "127.0.0.1";
  LaunchOptions in_english = launch;
  if (!launch.language && !launch.from_link) in_english.language = locale::Language::English;
  app_ =
      std::make_unique<App>(platform, launch.from_link ? web_page.in_place_of(desktop) : desktop, in_english);
}

client::Session& Player::session() {
  if (!app_->context().start_session()) throw std::runtime_error("no session in: " + text());
  return app_->context().session();
}

void Player::step() {
  use_home();
  if (!app_->closed()) app_->step(client::steady_now());
}

bool Player::until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + test::kPatience;
  while (std::chrono::steady_clock::now() < deadline) {
    for (Player* companion : companions) companion->step();
    step();
    if (condition()) {
      // The game ignores a key for a screen or dialog that it has not shown yet.
      if (!app_->closed()) text();
      return true;
    }
    wait_for_work(*app_);
  }
  return false;
}

bool Player::sees(std::string_view words) {
  // The last picture may be from before the last click.
  if (text().find(words) != std::string::npos) return true;
  return until([&] { return text_in(app_->picture()).find(words) != std::string::npos; });
}

bool Player::reaches(std::string_view screen_name) {
  return until([&] { return screen() == screen_name; });
}

bool Player::plays() {
  return until([&] {
    if (!app_->context().top().playing() || session().paused() || session().starts_in() > 0) return false;
    return session().own_board() != nullptr && board().falling.has_value();
  });
}

std::string Player::text() {
  send({InputEvent::Kind::Exposed});
  while (!app_->step(client::steady_now()) && !app_->closed()) wait_for_work(*app_);
  return text_in(app_->picture());
}

void Player::send(const InputEvent& event) {
  use_home();
  app_->handle(event, client::steady_now());
}

void Player::tap(Key key) {
  // At one instant, so that a slow machine does not turn the tap into a hold.
  use_home();
  const Millis now = client::steady_now();
  app_->handle({InputEvent::Kind::KeyDown, key}, now);
  app_->handle({InputEvent::Kind::KeyUp, key}, now);
}

void Player::type(std::u32string_view characters) {
  for (const char32_t character : characters) send({.kind = InputEvent::Kind::Text, .character = character});
}

void Player::type_keys(std::string_view letters) {
  for (const char letter : letters) {
    const Key key = letter == ' ' ? Key::Space : client::key_from_name({&letter, 1}).value();
    send({InputEvent::Kind::KeyDown, key});
    send({.kind = InputEvent::Kind::Text, .character = static_cast<char32_t>(letter)});
    send({InputEvent::Kind::KeyUp, key});
  }
}

bool Player::mash(const std::vector<Key>& keys, const std::function<bool()>& condition) {
  constexpr Millis kLongestGap = 50;
  const auto deadline = std::chrono::steady_clock::now() + test::kPatience;
  for (std::size_t count = 0; std::chrono::steady_clock::now() < deadline; ++count) {
    for (Player* companion : companions) companion->step();
    use_home();
    const Millis now = std::min(client::steady_now(), app_->context().now + kLongestGap);
    app_->step(now);
    app_->handle({InputEvent::Kind::KeyDown, keys[count % keys.size()]}, now);
    app_->handle({InputEvent::Kind::KeyUp, keys[count % keys.size()]}, now);
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

bool Player::escapes() {
  for (int presses = 0; presses < 10 && screen() != "title"; ++presses) {
    const bool in_game = app_->context().top().playing() && app_->context().top().needs_server();
    tap(Key::Escape);
    text();
    // A host's menu has one more answer before the last.
    if (in_game && has("answer", 3)) {
      click("answer", 3);
    } else if (in_game) {
      click(has("leave") ? "leave" : "answer", has("leave") ? 0 : 2);
    }
  }
  return screen() == "title";
}

std::string_view Player::focused() {
  text();
  return app_->gui().focused().key;
}

Vec Player::pixels_of(Vec units) const {
  return units * app_->gui().canvas.scale();
}

void Player::click(std::string_view key, int index, float across) {
  const auto place = [&] { return app_->gui().place_of({key, index}); };
  text();
  if (!place() && !until([&] { return place().has_value(); })) {
    throw std::runtime_error("no " + std::string(key) + " to click in: " + text());
  }
  const Vec point{place()->x + place()->w * across, place()->centre().y};
  drag(point, point);
}

void Player::drag(Vec from, Vec to) {
  send({.kind = InputEvent::Kind::PointerDown, .at = pixels_of(from)});
  send({.kind = InputEvent::Kind::PointerUp, .at = pixels_of(to)});
}

void Player::place_well() {
  if (!plays()) throw std::runtime_error("no piece to place in: " + text());
  const Millis now = client::steady_now();
  const auto move = bot::choose_move(bot::Level::Expert, *session().board_at(now));
  for (const rules::Action action : move.value().actions) session().act(action, now);
  until([&] { return session().settled(); });
}

void Player::top_out() {
  until([&] {
    if (app_->context().top().playing() && session().settled()) tap(Key::Space);
    return session().own_board() != nullptr && board().over();
  });
}

}  // namespace tenwide::ui

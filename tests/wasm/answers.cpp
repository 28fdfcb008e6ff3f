#include "tests/wasm/answers.hpp"

#include "common/bot/bot.hpp"
#include "common/replay/file.hpp"
#include "common/replay/playback.hpp"
#include "common/rules/board_text.hpp"
#include "common/script/script.hpp"
#include "common/text/name.hpp"
#include "common/wire/frame.hpp"
#include "tests/common/rules/cases.hpp"

namespace tenwide::test {
namespace {

std::string boards_of_cases(std::string_view file) {
  std::string boards;
  for (const RuleCase& rule_case : rule_cases(std::string(file))) {
    boards += rule_case.name + '\n' + rules::board_text(rules::run_script(rule_case.script).board());
  }
  return boards;
}

std::string boards_of_replay(std::string_view file) {
  const auto record = replay::from_file(file);
  if (!record) return record.error().message;
  const auto games = replay::verify(record.value());
  if (!games) return games.error().message;
  std::string boards =
      replay::to_file(record.value()) == file ? "written back alike\n" : "written back changed\n";
  for (const rules::Game& game : games.value()) boards += rules::board_text(game.board());
  return boards;
}

std::string frames_in(std::string_view bytes) {
  wire::FrameDecoder decoder(wire::kMaxServerFrame);
  std::string frames;
  while (const auto frame = decoder.next(bytes)) frames += '[' + std::string(*frame) + ']';
  return frames + (decoder.too_large() ? "too large" : "");
}

std::string boards_of_master(std::string_view script) {
  constexpr int kMoves = 60;
  rules::Game game = rules::run_script(script);
  std::string boards;
  while (game.board().locks < kMoves) {
    const auto move = bot::choose_move(bot::Level::Master, game.board(), {.nodes = 3000});
    if (!move) break;
    for (const rules::Action action : move->actions) game.apply(action);
    boards += rules::board_text(game.board());
  }
  return boards;
}

std::string name_and_key(std::string_view typed) {
  const auto name = text::parse_name(typed);
  return name ? name->shown + '/' + name->key : "not a name";
}

}  // namespace

std::string answer(std::string_view question, std::string_view input) {
  if (question == "cases") return boards_of_cases(input);
  if (question == "replay") return boards_of_replay(input);
  if (question == "frames") return frames_in(input);
  if (question == "master") return boards_of_master(input);
  if (question == "name") return name_and_key(input);
  return "there is no such question";
}

}  // namespace tenwide::test

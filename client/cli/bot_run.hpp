#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/cli/command.hpp"
#include "common/bot/bot.hpp"

namespace tenwide::cli {

struct BotOptions {
  client::Destination server;
  std::optional<text::Name> name;
  std::optional<text::Code> code;
  rules::ModeId mode;
  bot::Level level = bot::Level::Expert;
  std::optional<std::string> engine;
  int engine_timeout = 10;
  std::optional<std::string> room;
  Linked linked;
  bool quick = false;
  double pieces_per_second = 3;
  std::int64_t pieces = 0;
  std::optional<std::int64_t> matches;

  [[nodiscard]] bool solo() const { return !room && !quick; }
  [[nodiscard]] double interval_ms() const { return 1000 / pieces_per_second; }
};

/// Plays the games that the options ask for, and prints the last board of each.
void run_bot(const BotOptions& options);

}  // namespace tenwide::cli

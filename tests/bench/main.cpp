#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "tests/bench/benchmark.hpp"
#include "tests/bench/bots/benchmarks.hpp"
#include "tests/bench/cluster/benchmarks.hpp"
#include "tests/bench/frame/benchmarks.hpp"
#include "tests/bench/people/benchmarks.hpp"
#include "tests/bench/server/benchmarks.hpp"
#include "tests/bench/store/benchmarks.hpp"

namespace tenwide::bench {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

std::vector<Benchmark> all_benchmarks() {
  std::vector<Benchmark> all{people_benchmark()};
  for (const auto& group : {cost_benchmarks(), endurance_benchmarks(), restart_benchmarks(),
                            node_benchmarks(), database_benchmarks()})
    all.insert(all.end(), group.begin(), group.end());
  all.push_back(micro_benchmark());
  all.push_back(perft_benchmark());
  all.push_back(bot_benchmark());
  all.push_back(attack_benchmark());
  all.push_back(duel_benchmark());
  all.push_back(review_benchmark());
  all.push_back(store_benchmark());
#ifdef TENWIDE_WINDOW
  all.push_back(frame_benchmark());
#endif
  return all;
}

void add_option(CLI::App& command, const Option& option) {
  if (const auto* flag = std::get_if<bool*>(&option.target)) {
    command.add_flag(option.name, **flag, option.help);
    return;
  }
  CLI::Option* added = nullptr;
  if (const auto* number = std::get_if<Number>(&option.target)) {
    added = command.add_option(option.name, *number->value, option.help);
    added->check(CLI::Range(number->least, number->most));
  } else {
    const Word& word = std::get<Word>(option.target);
    added = command.add_option(option.name, *word.value, option.help);
    if (!word.choices.empty()) added->transform(CLI::IsMember(word.choices, CLI::ignore_case));
  }
  added->required(!option.name.starts_with('-'))->capture_default_str();
}

std::string text_of(const BenchResult& row) {
  if (const auto* real = std::get_if<double>(&row.value)) {
    return fmt::format("{:.{}f}", *real, std::abs(*real) < 100 ? 3 : 0);
  }
  return std::visit([](const auto& value) { return fmt::format("{}", value); }, row.value);
}

void print(const BenchResults& results) {
  std::size_t width = 0;
  for (const BenchResult& row : results) width = std::max(width, row.label.size());
  auto json = nlohmann::ordered_json::object();
  for (const BenchResult& row : results) {
    fmt::print("{:<{}}  {}\n", row.label, width, text_of(row));
    std::visit([&](const auto& value) { json[row.key] = value; }, row.value);
  }
  fmt::print("{}\n", json.dump());
}

int run(int argc, char** argv) {
  CLI::App app("Measures Tenwide. Each command prints a table, and then one line of JSON.", "tenwide-bench");
  app.set_version_flag("--version", "tenwide-bench " TENWIDE_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Benchmark> benchmarks = all_benchmarks();
  std::string examples = "Examples:";
  for (const Benchmark& benchmark : benchmarks) {
    const std::string example = fmt::format("\n  tenwide-bench {} {}", benchmark.name, benchmark.example);
    examples += example;
    CLI::App* command = app.add_subcommand(benchmark.name, benchmark.summary);
    command->footer("Example:" + example);
    for (const Option& option : benchmark.options) add_option(*command, option);
  }
  app.footer(examples);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }
  for (const Benchmark& benchmark : benchmarks) {
    if (!app.got_subcommand(benchmark.name)) continue;
    print(benchmark.run());
    return 0;
  }
  std::fputs(app.help().c_str(), stderr);
  return kWrongUsage;
}

}  // namespace
}  // namespace tenwide::bench

int main(int argc, char** argv) {
  try {
    return tenwide::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tenwide-bench: %s\n", error.what());
    const bool usage = dynamic_cast<const std::invalid_argument*>(&error) != nullptr;
    return usage ? tenwide::bench::kWrongUsage : tenwide::bench::kFailed;
  }
}

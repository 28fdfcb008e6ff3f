#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace tenwide::bench {

/// One result: a row of the table for people, and a member of the line of JSON.
struct BenchResult {
  std::string key;
  std::string label;
  std::variant<std::int64_t, double, bool, std::string> value;
};

using BenchResults = std::vector<BenchResult>;

/// A whole number within limits.
struct Number {
  std::int64_t* value;
  std::int64_t least;
  std::int64_t most;
};

/// One of some lower-case words, typed in any letter case. With no words listed, any text.
struct Word {
  std::string* value;
  std::vector<std::string> choices;
};

/// What the variable holds beforehand is the default. A name with no dashes is a required argument.
struct Option {
  std::string name;
  std::string help;
  std::variant<Number, Word, bool*> target;
};

/// A subcommand of tenwide-bench. The options point into settings that `run` keeps alive.
struct Benchmark {
  std::string name;
  std::string summary;
  std::string example;  ///< What follows the subcommand's name.
  std::vector<Option> options;
  /// Throws std::invalid_argument for wrong usage (exit status 2), and anything else for a failure (1).
  std::function<BenchResults()> run;
};

}  // namespace tenwide::bench

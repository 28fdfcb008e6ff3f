#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/bench/benchmark.hpp"

namespace tenwide::bench {

/// Results that are taken once in each turn, and reported as their median and their spread.
class Series {
 public:
  void add(const std::string& key, const std::string& label, double value) {
    auto row = std::ranges::find(rows_, key, &Row::key);
    if (row == rows_.end()) row = rows_.insert(row, {key, label});
    row->values.insert(std::ranges::upper_bound(row->values, value), value);
  }

  [[nodiscard]] BenchResults results() const {
    BenchResults results;
    for (const auto& [key, label, values] : rows_) {
      results.push_back({key, label, (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2});
      if (values.size() == 1) continue;
      const int decimals = values.back() < 2 ? 3 : values.back() < 1000 ? 1 : 0;
      results.push_back(
          {key + "_spread", "  least and most",
           fmt::format("{:.{}f} to {:.{}f}", values.front(), decimals, values.back(), decimals)});
    }
    return results;
  }

 private:
  struct Row {
    std::string key;
    std::string label;
    std::vector<double> values;
  };

  std::vector<Row> rows_;
};

}  // namespace tenwide::bench

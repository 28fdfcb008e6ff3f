// A small TBP engine for the tests: `tenwide_sample_engine LOG`. It shares no code with Tenwide, so it checks
// our reading of the protocol. It keeps its own field from the messages, drops pieces straight, and uses its
// hold. It writes the type of each message that it gets to LOG.

#include <algorithm>
#include <array>
#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace {

using JsonValue = nlohmann::json;
using Cell = std::pair<int, int>;
using Row = std::array<bool, 10>;

constexpr int kRows = 40;
constexpr std::array<const char*, 4> kFacings{"north", "east", "south", "west"};

struct Place {
  std::string type;
  int facing = 0;
  int x = 0;
  int y = 0;

  [[nodiscard]] std::array<Cell, 4> cells() const {
    static const std::map<std::string, std::array<Cell, 4>> kNorth{
        {"I", {{{-1, 0}, {0, 0}, {1, 0}, {2, 0}}}}, {"O", {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}},
        {"T", {{{-1, 0}, {0, 0}, {1, 0}, {0, 1}}}}, {"J", {{{-1, 0}, {0, 0}, {1, 0}, {-1, 1}}}},
        {"L", {{{-1, 0}, {0, 0}, {1, 0}, {1, 1}}}}, {"S", {{{-1, 0}, {0, 0}, {0, 1}, {1, 1}}}},
        {"Z", {{{-1, 1}, {0, 1}, {0, 0}, {1, 0}}}}};
    auto cells = kNorth.at(type);
    for (Cell& cell : cells) {
      for (int turn = 0; turn < facing; ++turn) cell = {cell.second, -cell.first};
      cell = {cell.first + x, cell.second + y};
    }
    return cells;
  }
};

class SampleEngine {
 public:
  void start(const JsonValue& message) {
    rows_.assign(kRows, {});
    for (int y = 0; y < kRows; ++y) {
      for (int x = 0; x < 10; ++x) rows_[y][x] = !message.at("board").at(y).at(x).is_null();
    }
    queue_ = message.at("queue").get<std::deque<std::string>>();
    held_ = message.at("hold").is_null() ? "" : message.at("hold").get<std::string>();
  }

  void add(const std::string& piece) { queue_.push_back(piece); }

  void play(const JsonValue& location) {
    const auto facing =
        std::ranges::find(kFacings, location.at("orientation").get<std::string>()) - kFacings.begin();
    const Place place{location.at("type"), static_cast<int>(facing), location.at("x"), location.at("y")};
    for (const auto& [x, y] : place.cells()) rows_[y][x] = true;
    std::erase_if(rows_, [](const Row& row) { return std::ranges::count(row, true) == 10; });
    rows_.resize(kRows);
    if (place.type != queue_.front()) {
      const bool was_empty = held_.empty();
      held_ = queue_.front();
      if (was_empty) queue_.pop_front();
    }
    queue_.pop_front();
  }

  /// The best drop, after one that is outside the field and must be passed over.
  [[nodiscard]] JsonValue suggest() const {
    std::multimap<int, Place> by_cost;
    for (const std::string& type : {queue_.at(0), held_.empty() ? queue_.at(1) : held_}) {
      for (int n = 0; n < 40; ++n) {
        Place place{type, n / 10, n % 10, 30};
        if (!fits(place)) continue;
        while (fits(place)) --place.y;
        ++place.y;
        by_cost.emplace(cost(place), place);
      }
    }
    return {move_of({queue_.at(0), 0, -5, 0}), move_of(by_cost.begin()->second)};
  }

 private:
  [[nodiscard]] bool blocked(int x, int y) const { return x < 0 || x > 9 || y < 0 || rows_[y][x]; }

  [[nodiscard]] bool fits(const Place& place) const {
    return std::ranges::none_of(place.cells(), [&](Cell cell) { return blocked(cell.first, cell.second); });
  }

  [[nodiscard]] int cost(const Place& place) const {
    int cost = 0;
    for (const auto& [x, y] : place.cells()) {
      cost += y - 2 * (blocked(x - 1, y) + blocked(x + 1, y) + blocked(x, y - 1));
      if (!blocked(x, y - 1) && std::ranges::count(place.cells(), Cell{x, y - 1}) == 0) cost += 10;
    }
    return cost;
  }

  static JsonValue move_of(const Place& place) {
    return {{"location",
             {{"type", place.type}, {"orientation", kFacings[place.facing]}, {"x", place.x}, {"y", place.y}}},
            {"spin", "none"}};
  }

  std::vector<Row> rows_;
  std::deque<std::string> queue_;
  std::string held_;
};

void say(const JsonValue& message) {
  std::cout << message << '\n' << std::flush;
}

void serve(std::ostream& log) {
  SampleEngine engine;
  say({{"type", "info"},
       {"name", "Sample"},
       {"version", "1"},
       {"author", "Tenwide"},
       {"features", JsonValue::array()}});
  for (std::string line; std::getline(std::cin, line);) {
    const JsonValue message = JsonValue::parse(line);
    const std::string type = message.at("type");
    log << type << '\n' << std::flush;
    if (type == "rules") say({{"type", "ready"}});
    if (type == "start") engine.start(message);
    if (type == "new_piece") engine.add(message.at("piece"));
    if (type == "play") engine.play(message.at("move").at("location"));
    if (type == "suggest") say({{"type", "suggestion"}, {"moves", engine.suggest()}});
    if (type == "quit") return;
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    std::ofstream log(argc > 1 ? argv[1] : "/dev/null");
    serve(log);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

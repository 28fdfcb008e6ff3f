#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/store/database.hpp"

/// How an export turns rows into JSON.
namespace tenwide::store {

using Json = nlohmann::ordered_json;

/// What a column of a query is called in the file, and how it is written.
struct ExportColumn {
  enum class Kind : std::uint8_t { Text, Count, Real, Truth, Time, Ending, Flag };

  const char* key = "";
  Kind kind = Kind::Text;
};
using ExportColumns = std::vector<ExportColumn>;

Json object_of(const Rows& row, const ExportColumns& columns);
/// Null for nothing.
Json base64_of(const std::optional<std::string>& bytes);

/// Writes one JSON object as it goes, with each element of a list on a line of its own.
class ObjectStream {
 public:
  explicit ObjectStream(std::ostream& out) : out_(out) {}

  void field(std::string_view key, const Json& value) { start(key) << text_of(value); }
  void begin_list(std::string_view key) {
    start(key) << '[';
    elements_ = 0;
  }
  void element(const Json& value) { out_ << (elements_++ == 0 ? "\n    " : ",\n    ") << text_of(value); }
  void end_list() { out_ << (elements_ == 0 ? "]" : "\n  ]"); }
  void list(std::string_view key, Rows rows, const ExportColumns& columns) {
    begin_list(key);
    while (rows.next()) element(object_of(rows, columns));
    end_list();
  }
  void end() { out_ << "\n}\n"; }
  /// Of the latest list.
  [[nodiscard]] std::int64_t elements() const { return elements_; }

 private:
  static std::string text_of(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  std::ostream& start(std::string_view key) {
    return out_ << (std::exchange(begun_, true) ? ",\n  \"" : "{\n  \"") << key << "\": ";
  }

  std::ostream& out_;
  bool begun_ = false;
  std::int64_t elements_ = 0;
};

}  // namespace tenwide::store

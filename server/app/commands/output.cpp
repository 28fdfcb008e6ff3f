#include "server/app/commands/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::app {
namespace {

using TableLine = std::vector<std::string>;

std::string cell_text(const Json& value) {
  if (value.is_null()) return "-";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  const std::string cell = value.is_string() ? value.get<std::string>() : value.dump();
  return cell.empty() ? "-" : text::printable(cell);
}

std::string heading_text(std::string key) {
  std::ranges::transform(key, key.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
  return key;
}

void print_table(const std::vector<TableLine>& lines) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const TableLine& line : lines) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], text::display_width(line[column]));
  }
  for (const TableLine& line : lines) {
    for (std::size_t column = 0; column + 1 < widths.size(); ++column)
      fmt::print("{}{:{}}", line[column], "", widths[column] + 2 - text::display_width(line[column]));
    fmt::print("{}\n", line.back());
  }
}

}  // namespace

void flush_output() {
  if (std::fflush(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string path_text(const std::filesystem::path& path) {
  return text::printable(path.string(), 400);
}

Json time_or_null(std::int64_t unix_ms) {
  return unix_ms == 0 ? Json() : Json(text::iso_time(unix_ms));
}

void print_json(const Json& value) {
  fmt::print("{}\n", value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_list(const Call& call, const std::vector<Json>& rows, std::string_view if_empty) {
  if (call.has("--json")) return print_json(rows);
  if (rows.empty()) return fmt::print(stderr, "{}\n", if_empty);
  std::vector<TableLine> lines(1);
  for (const auto& column : rows.front().items()) lines.front().push_back(heading_text(column.key()));
  for (const Json& row : rows)
    std::ranges::transform(row, std::back_inserter(lines.emplace_back()), cell_text);
  print_table(lines);
}

}  // namespace tenwide::app

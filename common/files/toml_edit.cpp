#include "common/files/toml_edit.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <vector>

#include "common/base/ascii.hpp"
#include "common/files/files.hpp"

namespace tenwide::files {
namespace {

/// A value or a table, and the bytes that it takes in the text.
struct Item {
  enum class Kind { Value, Header, InlineTable, DottedTable };

  Kind kind = Kind::Value;
  std::string key;
  std::string table;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// toml++ counts columns in characters.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t at = 0;
  for (auto line = position.line; line > 1; --line) at = text.find('\n', at) + 1;
  for (auto column = position.column; column > 1 && at < text.size(); --column) {
    ++at;
    while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
  }
  return at;
}

void collect(std::string_view text, const toml::table& table, const std::string& path,
             std::vector<Item>& items) {
  for (const auto& [name, node] : table) {
    Item item{.key = (path.empty() ? "" : path + ".") + std::string(name.str()),
              .table = path,
              .begin = offset_of(text, node.source().begin),
              .end = offset_of(text, node.source().end)};
    std::ranges::transform(item.key, item.key.begin(), ascii_lower);
    if (const toml::table* inner = node.as_table()) {
      item.kind = text[item.begin] == '[' ? Item::Kind::Header : Item::Kind::DottedTable;
      if (inner->is_inline()) {
        item.kind = Item::Kind::InlineTable;
      } else {
        item.end = item.begin;
      }
      collect(text, *inner, item.key, items);
    }
    items.push_back(std::move(item));
  }
}

/// In the order of the text, which is made to end in a line feed.
std::vector<Item> items_in(std::string& text) {
  if (!text.ends_with('\n')) text += '\n';
  std::vector<Item> items;
  try {
    collect(text, toml::parse(text), "", items);
  } catch (const toml::parse_error& error) {
    throw FileError(std::string(error.description()));
  }
  std::ranges::sort(items, {}, &Item::end);
  return items;
}

std::size_t start_of_line(std::string_view text, std::size_t at) {
  return text.substr(0, at).rfind('\n') + 1;
}

/// The start of the line after the last of the items that `counts`, or `otherwise`.
template <typename Predicate>
std::size_t after_last(std::string_view text, const std::vector<Item>& items, std::size_t otherwise,
                       Predicate counts) {
  const auto last = std::find_if(items.rbegin(), items.rend(), counts);
  return last == items.rend() ? otherwise : text.find('\n', last->end) + 1;
}

}  // namespace

std::string with_toml_value(std::string text, std::string_view key, std::string_view value) {
  const std::vector<Item> items = items_in(text);
  if (const auto old = std::ranges::find(items, key, &Item::key); old != items.end()) {
    return text.replace(old->begin, old->end - old->begin, value);
  }
  const std::size_t dot = key.find('.');
  const std::string pair = fmt::format("{} = {}", key.substr(dot + 1), value);
  if (dot == std::string_view::npos) {
    const std::size_t top = items.empty() ? text.size() : start_of_line(text, items.front().begin);
    const auto at_root = [](const Item& item) {
      return item.table.empty() && item.kind == Item::Kind::Value;
    };
    return text.insert(after_last(text, items, top, at_root), pair + "\n");
  }

  const std::string_view name = key.substr(0, dot);
  const auto table = std::ranges::find(items, name, &Item::key);
  if (table == items.end()) {
    const std::size_t bottom = after_last(text, items, text.size(), [](const Item&) { return true; });
    return text.insert(bottom, fmt::format("\n[{}]\n{}\n", name, pair));
  }
  if (table->kind == Item::Kind::InlineTable) {
    const bool alone = std::ranges::count(items, name, &Item::table) == 0;
    return text.insert(table->begin + 1, fmt::format(" {}{}", pair, alone ? " " : ","));
  }
  const auto within = [&](const Item& item) { return item.key == name || item.table == name; };
  return text.insert(after_last(text, items, 0, within),
                     (table->kind == Item::Kind::Header ? pair : fmt::format("{}.{}", name, pair)) + "\n");
}

std::string without_toml_key(std::string text, std::string_view key) {
  const std::vector<Item> items = items_in(text);
  const auto old = std::ranges::find(items, key, &Item::key);
  if (old == items.end()) return text;
  const auto table = std::ranges::find(items, old->table, &Item::key);
  if (table != items.end() && table->kind == Item::Kind::InlineTable) return text;

  const std::size_t begin = start_of_line(text, old->begin);
  const std::size_t next = text.find_first_not_of(" \t", old->end);  // A comment, or the line's end.
  return text.erase(begin, next - begin + (text[next] == '\n' ? 1 : 0));
}

}  // namespace tenwide::files

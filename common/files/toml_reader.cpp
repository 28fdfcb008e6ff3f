#include "common/files/toml_reader.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "common/base/ascii.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::files {

struct TomlReader::Document {
  std::string file;
  toml::table root;
  std::map<std::string, const toml::node*, std::less<>> values;  ///< Empty tables among them.
  std::set<std::string, std::less<>> asked;

  [[noreturn]] void fail(const toml::source_region& where, std::string_view cause) const {
    throw FileError(fmt::format("{}, line {}: {}", file, where.begin.line, text::printable(cause, 400)));
  }

  void index(const toml::table& table, const std::string& prefix) {
    for (const auto& [key, node] : table) {
      std::string path = prefix + std::string(key.str());
      std::ranges::transform(path, path.begin(), ascii_lower);
      if (node.is_table() && !node.as_table()->empty()) {
        index(*node.as_table(), path + ".");
      } else if (!values.emplace(path, &node).second) {
        fail(node.source(), fmt::format("'{}' is given twice", path));
      }
    }
  }

  const toml::node* find(std::string_view key) {
    asked.emplace(key);
    const auto found = values.find(key);
    return found == values.end() ? nullptr : found->second;
  }

  [[nodiscard]] bool knows(const std::string& key, const toml::node& node) const {
    if (!node.is_table()) return asked.contains(key);
    const auto within = asked.lower_bound(key + ".");
    return within != asked.end() && within->starts_with(key + ".");
  }
};

TomlReader::TomlReader(const std::filesystem::path& path)
    : TomlReader(path, read_text(path, kMaxTomlBytes)) {}

TomlReader::TomlReader(const std::filesystem::path& path, std::string_view contents)
    : document_(std::make_unique<Document>()) {
  document_->file = text::printable(path.string(), 400);
  try {
    document_->root = toml::parse(contents);
  } catch (const toml::parse_error& error) {
    // toml++ reports a missing quote as the line's end being a control character in the text.
    const bool unclosed = error.description().find("control characters") != std::string_view::npos &&
                          error.description().find("string") != std::string_view::npos;
    document_->fail(error.source(), unclosed ? "a text has no closing quote, or holds a control character"
                                             : error.description());
  }
  document_->index(document_->root, "");
}

TomlReader::~TomlReader() = default;

bool TomlReader::empty() const {
  return document_->values.empty();
}

std::optional<bool> TomlReader::boolean(std::string_view key) {
  const toml::node* const node = document_->find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_boolean()) reject(key, "must be true or false, without quotes");
  return node->as_boolean()->get();
}

std::optional<std::int64_t> TomlReader::integer(std::string_view key, std::int64_t least, std::int64_t most) {
  const toml::node* const node = document_->find(key);
  if (node == nullptr) return std::nullopt;
  const auto value = node->value_exact<std::int64_t>();
  if (!value || *value < least || *value > most) {
    reject(key, fmt::format("must be a whole number from {} to {}{}", least, most,
                            node->is_string() ? ", without quotes" : ""));
  }
  return value;
}

std::optional<std::string> TomlReader::string(std::string_view key) {
  const toml::node* const node = document_->find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) reject(key, "must be text in quotes");
  return text::trimmed(node->as_string()->get());
}

std::optional<std::vector<std::string>> TomlReader::strings(std::string_view key) {
  const toml::node* const node = document_->find(key);
  if (node == nullptr) return std::nullopt;
  if (node->is_string()) return std::vector{*string(key)};
  const toml::array* const items = node->as_array();
  if (items == nullptr || !(items->empty() || items->is_homogeneous(toml::node_type::string))) {
    reject(key, R"(must be a list of texts in quotes, such as ["a", "b"])");
  }
  std::vector<std::string> texts;
  for (const toml::node& item : *items) texts.push_back(text::trimmed(item.as_string()->get()));
  return texts;
}

void TomlReader::reject(std::string_view key, std::string_view cause) const {
  const auto found = document_->values.find(key);
  const toml::node& where = found == document_->values.end() ? document_->root : *found->second;
  document_->fail(where.source(), fmt::format("'{}' {}", key, cause));
}

void TomlReader::reject_unknown_keys() const {
  std::map<toml::source_index, std::string_view> unknown;
  for (const auto& [key, node] : document_->values) {
    if (!document_->knows(key, *node)) unknown.emplace(node->source().begin.line, key);
  }
  if (!unknown.empty()) reject(unknown.begin()->second, "is an unknown key");
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(std::string(text)),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace tenwide::files

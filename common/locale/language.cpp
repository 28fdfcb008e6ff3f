#include "common/locale/language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "common/base/ascii.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::locale {
namespace {

constexpr char kContextMark = '\x04';

std::vector<std::string_view> split_at(std::string_view whole, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (auto end = whole.find_first_of(separators); end != std::string_view::npos;
       end = whole.find_first_of(separators)) {
    pieces.push_back(whole.substr(0, end));
    whole.remove_prefix(end + 1);
  }
  pieces.push_back(whole);
  return pieces;
}

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

class PoReader {
 public:
  Catalogue::Entries read(std::string_view po) {
    if (po.starts_with("\xEF\xBB\xBF")) po.remove_prefix(3);
    for (const std::string_view line : split_at(po, "\n")) {
      ++line_;
      if (!text::decode(line)) fail("it is not UTF-8");
      read_line(text::trimmed(line.substr(0, line.find_last_not_of('\r') + 1)));
    }
    if (entry_.id && !entry_.translation) fail("the last msgid has no msgstr");
    finish_entry();
    return std::move(entries_);
  }

 private:
  struct Entry {
    std::optional<std::string> context;
    std::optional<std::string> id;
    std::optional<std::string> translation;
    bool fuzzy = false;
  };

  [[noreturn]] void fail(std::string_view cause) const {
    throw CatalogueError(fmt::format("line {}: {}", line_, cause));
  }

  void read_line(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of('\t'), line.size()));
    if (line.empty()) return;
    if (line.starts_with('#')) {
      if (entry_.translation) finish_entry();
      if (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos) entry_.fuzzy = true;
      if (line.starts_with("#~")) entry_ = {};
      return;
    }
    const std::size_t quote = line.find('"');
    if (quote == std::string_view::npos) fail("text in quotes is missing");
    if (quote > 0) start_part(line.substr(0, line.find_first_of(" \t\"")));
    if (part_ == nullptr) fail("text in quotes must follow a keyword such as msgid");
    append_quoted(line.substr(quote + 1));
  }

  void start_part(std::string_view keyword) {
    if (keyword == "msgctxt" || keyword == "msgid") {
      if (entry_.translation) finish_entry();
      if (entry_.id) fail("the msgid before this has no msgstr");
      part_ = &(keyword == "msgid" ? entry_.id : entry_.context).emplace();
    } else if (!keyword.starts_with("msgstr") && keyword != "msgid_plural") {
      fail(fmt::format("unknown keyword '{}'", text::printable(keyword, 40)));
    } else if (!entry_.id) {
      fail("a msgid must come first");
    } else {
      part_ = keyword == "msgstr" || keyword == "msgstr[0]" ? &entry_.translation.emplace() : &unused_;
    }
  }

  void append_quoted(std::string_view rest) {
    constexpr std::string_view kEscapes = "ntr\"\\";
    constexpr std::string_view kMeanings = "\n\t\r\"\\";
    for (std::size_t at = 0; at < rest.size(); ++at) {
      if (rest[at] == '"') {
        if (rest.find_first_not_of(" \t", at + 1) != std::string_view::npos)
          fail("there is more after the quotes");
        return;
      }
      if (rest[at] != '\\') {
        *part_ += rest[at];
        continue;
      }
      const std::size_t escape = ++at < rest.size() ? kEscapes.find(rest[at]) : std::string_view::npos;
      if (escape == std::string_view::npos) fail("unknown escape");
      *part_ += kMeanings[escape];
    }
    fail("the closing quote is missing");
  }

  void finish_entry() {
    Entry entry = std::exchange(entry_, {});
    part_ = nullptr;
    if (!entry.id || entry.id->empty() || entry.translation->empty() || entry.fuzzy) return;
    const std::string key = entry.context ? *entry.context + kContextMark + *entry.id : *entry.id;
    if (!entries_.emplace(key, std::move(*entry.translation)).second) {
      fail(fmt::format("'{}' is translated twice", text::printable(*entry.id, 40)));
    }
  }

  int line_ = 0;
  Entry entry_;
  std::string* part_ = nullptr;
  std::string unused_;
  Catalogue::Entries entries_;
};

}  // namespace

std::string_view tag_of(Language language) {
  constexpr std::array<std::string_view, kLanguages.size()> kTags{"en", "zh-Hant", "zh-Hans"};
  return kTags[static_cast<std::size_t>(language)];
}

std::optional<Language> language_from_tag(std::string_view tag) {
  const auto parts = split_at(tag.substr(0, tag.find_first_of(".@")), "-_");
  const auto has = [&](std::string_view word) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return equal_ignoring_case(part, word); });
  };
  if (equal_ignoring_case(parts.front(), "en")) return Language::English;
  if (!equal_ignoring_case(parts.front(), "zh")) return std::nullopt;
  const bool traditional = !has("hans") && (has("hant") || has("tw") || has("hk") || has("mo"));
  return traditional ? Language::TraditionalChinese : Language::SimplifiedChinese;
}

Language system_language() {
  for (const std::string_view wanted : split_at(variable("LANGUAGE"), ":")) {
    if (const auto language = language_from_tag(wanted)) return *language;
  }
  for (const char* const name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (!variable(name).empty()) return language_from_tag(variable(name)).value_or(Language::English);
  }
  return Language::English;
}

Catalogue::Catalogue(std::string_view po) : entries_(PoReader().read(po)) {}

std::string_view Catalogue::translate(std::string_view english) const {
  const auto found = entries_.find(english);
  return found == entries_.end() ? english : std::string_view(found->second);
}

std::string_view Catalogue::translate(std::string_view context, std::string_view english) const {
  const auto found = entries_.find(fmt::format("{}{}{}", context, kContextMark, english));
  return found == entries_.end() ? english : std::string_view(found->second);
}

}  // namespace tenwide::locale

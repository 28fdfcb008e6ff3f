#include "tests/client/ui/explore/inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <optional>
#include <stdexcept>

#include "common/text/unicode.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::explore {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

bool in_word(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Just enough of a reader of C++ to take calls apart.
class SourceFile {
 public:
  SourceFile(std::string file_name, const std::string& text)
      : name(std::move(file_name)), text_(text), code_(text) {
    for (std::size_t at = 0; at < code_.size(); ++at) {
      const bool quote = code_[at] == '"' || (code_[at] == '\'' && std::isdigit(code_[at - 1]) == 0);
      if (quote) {
        for (const char mark = code_[at++]; code_.at(at) != mark; code_[at++] = ' ') {
          if (code_[at] == '\\') code_[at++] = ' ';
        }
      } else if (code_.compare(at, 2, "//") == 0) {
        for (; at < code_.size() && code_[at] != '\n'; ++at) code_[at] = ' ';
      }
    }
  }

  /// The position after each use of a whole word.
  [[nodiscard]] std::vector<std::size_t> after_each(std::string_view word) const {
    std::vector<std::size_t> ends;
    for (std::size_t at = code_.find(word); at != kNowhere; at = code_.find(word, at + 1)) {
      const std::size_t end = at + word.size();
      if ((at == 0 || !in_word(code_[at - 1])) && !in_word(code_[end])) ends.push_back(end);
    }
    return ends;
  }

  /// What lies between the commas in the brackets that open at this position, if any do.
  [[nodiscard]] std::vector<Span> parts_at(std::size_t open, char bracket = '(') const {
    if (code_[open] != bracket) return {};
    std::vector<Span> parts{{open + 1}};
    for (std::size_t at = open + 1, depth = 1; depth > 0; ++at) {
      depth += std::string_view("([{").find(code_.at(at)) != kNowhere ? 1 : 0;
      depth -= std::string_view(")]}").find(code_[at]) != kNowhere ? 1 : 0;
      parts.back().end = at;
      if (depth == 1 && code_[at] == ',') parts.push_back({at + 1});
    }
    return parts;
  }

  /// The round bracket that is open at this position, unless a statement ends first.
  [[nodiscard]] std::size_t bracket_round(std::size_t at) const {
    for (int depth = 1; (at = code_.find_last_of("();", at - 1)) != kNowhere && code_[at] != ';';) {
      depth += code_[at] == ')' ? 1 : -1;
      if (depth == 0) return at;
    }
    return kNowhere;
  }

  /// The name of the function or the lambda whose parameters open here.
  [[nodiscard]] std::string function_at(std::size_t open) const {
    const std::size_t end = code_[open - 1] == ']' ? code_.rfind(" =", code_.rfind('[', open)) : open;
    std::size_t begin = end;
    while (in_word(code_[begin - 1])) --begin;
    return code_.substr(begin, end - begin);
  }

  [[nodiscard]] std::vector<std::string> literals_in(Span span) const {
    std::vector<std::string> literals;
    for (std::size_t at = code_.find('"', span.begin); at < span.end; at = code_.find('"', at + 1)) {
      const std::size_t first = at + 1;
      at = code_.find('"', first);
      literals.push_back(text_.substr(first, at - first));
    }
    return literals;
  }

  [[nodiscard]] std::string code_in(Span span) const {
    std::string code = code_.substr(span.begin, span.end - span.begin);
    std::ranges::replace(code, '\n', ' ');
    return text::trimmed(code);
  }
  [[nodiscard]] std::size_t find(std::string_view code, std::size_t from = 0) const {
    return code_.find(code, from);
  }
  [[nodiscard]] unsigned line_of(std::size_t at) const {
    return 1 + static_cast<unsigned>(std::ranges::count(std::string_view(code_).substr(0, at), '\n'));
  }

  std::string name;

 private:
  std::string text_;
  std::string code_;  // The text with its comments and the insides of its literals blanked.
};

/// Functions by name, each with the place of one of its parameters.
using Functions = std::map<std::string, std::size_t>;

/// The functions that a file declares with such a parameter, and those of the headers.
Functions functions_taking(std::string_view parameter, const SourceFile& file, Functions of_headers) {
  for (const std::size_t at : file.after_each(parameter)) {
    const std::size_t open = file.bracket_round(at - parameter.size());
    if (open == kNowhere) continue;
    of_headers[file.function_at(open)] = static_cast<std::size_t>(
        std::ranges::count_if(file.parts_at(open), [&](Span earlier) { return earlier.end < at; }));
  }
  return of_headers;
}

/// A function makes a widget if it takes a key, and opens a dialog if it takes the site of its caller.
constexpr std::string_view kKeyParameter = "WidgetKey";
constexpr std::string_view kSiteParameter = "site = std::source_location::current";

void add_widgets(const SourceFile& file, const Functions& makers, std::vector<Call>& widgets) {
  for (const auto& [function, position] : makers) {
    for (const std::size_t open : file.after_each(function)) {
      const std::vector<Span> arguments = file.parts_at(open);
      if (position >= arguments.size()) continue;
      const std::string code = file.code_in(arguments[position]);
      const bool declared = code.starts_with(kKeyParameter);
      const bool passed_on =
          code.ends_with(", site}") || file.find(fmt::format("WidgetKey {}", code)) != kNowhere;
      if (declared || passed_on) continue;
      const std::vector<std::string> keys = file.literals_in(arguments[position]);
      if (keys.empty()) {
        throw std::logic_error(
            fmt::format("{}:{}: the key {} is no literal", file.name, file.line_of(open), code));
      }
      for (const std::string& key : keys) {
        widgets.push_back({file.name, file.line_of(open), file.line_of(arguments.back().end), key, function});
      }
    }
  }
}

void add_dialogs(const SourceFile& file, const Functions& openers, std::vector<Call>& dialogs) {
  for (const auto& opener : openers) {
    for (const std::size_t open : file.after_each(opener.first)) {
      const std::vector<Span> arguments = file.parts_at(open);
      if (arguments.size() < 2) continue;
      const std::string last = file.code_in(arguments.back());
      if (last == "site" || last.starts_with("std::source_location")) continue;
      const std::size_t close = arguments.back().end;
      const std::vector<std::string> words = file.literals_in({open, close});
      dialogs.push_back({file.name, file.line_of(open), file.line_of(close),
                         words.empty() ? "" : words.front(), opener.first});
    }
  }
}

const Call* find_call(const std::vector<Call>& calls, const std::source_location& site,
                      std::optional<std::string_view> key) {
  std::string_view file = site.file_name();
  file.remove_prefix(file.rfind('/') + 1);
  for (const Call& call : calls) {
    const bool on_line = call.first_line <= site.line() && site.line() <= call.last_line;
    if (on_line && call.file == file && (!key || call.key == key)) return &call;
  }
  return nullptr;
}

void add_screens(const SourceFile& file, std::set<std::string>& screens) {
  for (const std::size_t at : file.after_each("name() const override")) {
    const std::size_t body = file.find("{", at);
    const auto names = file.literals_in({body, file.parts_at(body, '{').back().end});
    if (names.empty()) throw std::logic_error(file.name + " has a screen whose name is no literal");
    screens.insert(names.begin(), names.end());
  }
}

}  // namespace

std::string Call::text() const {
  return fmt::format("\"{}\" ({}:{})", key, file, first_line);
}

Inventory::Inventory(const std::map<std::string, std::string>& sources) {
  std::vector<SourceFile> files;
  Functions makers;
  Functions openers;
  for (const auto& [name, source] : sources) {
    const SourceFile& file = files.emplace_back(name, source);
    if (!name.ends_with(".hpp")) continue;
    makers = functions_taking(kKeyParameter, file, makers);
    openers = functions_taking(kSiteParameter, file, openers);
  }
  for (const SourceFile& file : files) {
    add_screens(file, screens);
    add_dialogs(file, functions_taking(kSiteParameter, file, openers), dialogs);
    add_widgets(file, functions_taking(kKeyParameter, file, makers), widgets);
  }
}

const Inventory& Inventory::of_window() {
  static const Inventory inventory([] {
    std::map<std::string, std::string> sources;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(TENWIDE_SOURCE_DIR "/client/ui")) {
      const std::filesystem::path& path = entry.path();
      if (path.extension() == ".cpp" || path.extension() == ".hpp") {
        sources[path.filename()] = test::contents_of(path);
      }
    }
    return sources;
  }());
  return inventory;
}

const Call& Inventory::dialog_at(const std::source_location& site) const {
  if (const Call* call = find_call(dialogs, site, std::nullopt)) return *call;
  throw std::logic_error(fmt::format("the sources show nothing at {}:{}", site.file_name(), site.line()));
}

const Call& Inventory::call_of(std::string_view key, const std::source_location& site) const {
  const Call* call = find_call(widgets, site, key);
  return call != nullptr ? *call : dialog_at(site);
}

}  // namespace tenwide::explore

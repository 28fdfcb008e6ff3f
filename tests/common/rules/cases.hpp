#pragma once

#include <string>
#include <vector>

namespace tenwide::test {

/// In the files of tests/data/cases, a case is `=== name`, a script, `---` and the board that it must print.
struct RuleCase {
  std::string name;
  std::string script;
  std::string board;
};

inline std::vector<RuleCase> rule_cases(const std::string& file_contents) {
  const std::string text = "\n" + file_contents;
  std::vector<RuleCase> cases;
  for (std::size_t at = text.find("\n=== "); at != std::string::npos;) {
    const std::size_t script = text.find('\n', at + 1);
    const std::size_t divider = text.find("\n---\n", script);
    const std::size_t next = text.find("\n=== ", divider);
    const std::size_t end = next == std::string::npos ? text.size() : next + 1;
    cases.push_back({text.substr(at, script - at), text.substr(script, divider - script),
                     text.substr(divider + 5, end - divider - 5)});
    at = next;
  }
  return cases;
}

}  // namespace tenwide::test

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::ui {
namespace {

/// Joins the string literals that follow `at`. Gives nothing if something else is there.
std::string literal_at(std::string_view source, std::size_t at) {
  std::string literal;
  while (source[at = source.find_first_not_of(" \n", at)] == '"') {
    const std::size_t end = source.find('"', at + 1);
    literal += source.substr(at + 1, end - at - 1);
    at = end + 1;
  }
  return literal;
}

/// Every text that the window's sources ask to have translated.
std::set<std::string> texts_in_sources() {
  std::set<std::string> texts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(TENWIDE_SOURCE_DIR "/client/ui")) {
    const bool code = entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp";
    if (!code || entry.path().filename() == "words.hpp") continue;
    const std::string source = test::contents_of(entry);
    for (std::size_t at = source.find("tr("); at != std::string::npos; at = source.find("tr(", at + 1)) {
      const bool part_of_a_name = std::isalnum(static_cast<unsigned char>(source[at - 1])) != 0 ||
                                  source[at - 1] == '_' || source[at - 1] == '.';
      if (part_of_a_name || source.compare(at + 3, 3, "std") == 0) continue;
      const std::string literal = literal_at(source, at + 3);
      EXPECT_NE(literal, "") << entry.path() << " translates something that is no literal";
      texts.insert(literal);
    }
  }
  return texts;
}

class Translation : public testing::TestWithParam<locale::Language> {
 protected:
  ~Translation() override { use_language(locale::Language::English); }

  locale::Catalogue catalogue{catalogue_files().at(std::string(locale::tag_of(GetParam())) + ".po")};
};

TEST_P(Translation, HasEveryTextAndNoOther) {
  std::set<std::string> unused;
  for (const auto& [english, translated] : catalogue.entries()) unused.insert(english);
  unused.erase("");
  const std::set<std::string> texts = texts_in_sources();
  ASSERT_TRUE(texts.contains("Play"));
  for (const std::string& english : texts) EXPECT_EQ(unused.erase(english), 1U) << "missing: " << english;
  EXPECT_THAT(unused, testing::IsEmpty());
}

TEST_P(Translation, KeepsEveryPlaceholder) {
  for (const auto& [english, translated] : catalogue.entries()) {
    EXPECT_EQ(std::ranges::count(translated, '{'), std::ranges::count(english, '{')) << english;
    EXPECT_NO_THROW(std::ignore = fmt::format(fmt::runtime(translated), 1, 2, 3)) << english;
  }
}

TEST_P(Translation, ExplainsEveryRefusalInItsOwnWords) {
  use_language(GetParam());
  std::set<std::string> seen;
  for (int code = pb::Refusal::UNKNOWN + 1; code <= pb::Refusal::Code_MAX; ++code) {
    if (!pb::Refusal::Code_IsValid(code)) continue;
    const std::string words = explain(static_cast<pb::Refusal::Code>(code), "the server's English");
    EXPECT_THAT(words, testing::Not(testing::HasSubstr("English"))) << code;
    EXPECT_TRUE(seen.insert(words).second) << code;
  }
  EXPECT_THAT(explain(pb::Refusal::UNKNOWN, "the server's English"), testing::HasSubstr("English"));
}

INSTANTIATE_TEST_SUITE_P(Chinese, Translation,
                         testing::Values(locale::Language::TraditionalChinese,
                                         locale::Language::SimplifiedChinese));

}  // namespace
}  // namespace tenwide::ui

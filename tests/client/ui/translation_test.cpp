#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "client/ui/paint/words.hpp"
#include "client/ui/screens/explain.hpp"

namespace tenwide::ui {
namespace {

class Translation : public testing::TestWithParam<locale::Language> {
 protected:
  ~Translation() override { use_language(locale::Language::English); }
};

TEST_P(Translation, KeepsEveryPlaceholder) {
  const locale::Translations catalogue = locale::catalogue_of(GetParam());
  ASSERT_TRUE(catalogue.find("Play"));
  for (std::size_t entry = 0; entry < catalogue.size(); ++entry) {
    const std::string_view english = catalogue.key(entry);
    for (std::size_t form = 0; const auto translated = catalogue.find(english, form); ++form) {
      EXPECT_EQ(std::ranges::count(*translated, '{'), std::ranges::count(english, '{')) << english;
      EXPECT_NO_THROW(std::ignore = fmt::format(fmt::runtime(*translated), 1, 2, 3)) << english;
    }
  }
}

TEST_P(Translation, ACountChoosesItsFormAndFillsTheFirstPlaceholder) {
  EXPECT_EQ(tr_plural("{} piece a minute", "{} pieces a minute", 1), "1 piece a minute");
  EXPECT_EQ(tr_plural("{1}: {0} line", "{1}: {0} lines", 2U, "Ada"), "Ada: 2 lines");
  use_language(GetParam());
  EXPECT_THAT(tr_plural("{} watching", "{} watching", 2), testing::StartsWith("2 人"));
}

TEST_P(Translation, ExplainsEveryRefusalInItsOwnWords) {
  use_language(GetParam());
  std::set<std::string> seen;
  for (int code = pb::Refusal::UNKNOWN + 1; code <= pb::Refusal::Code_MAX; ++code) {
    if (!pb::Refusal::Code_IsValid(code)) continue;
    const std::string words = explain(static_cast<pb::Refusal::Code>(code), "the server's English");
    EXPECT_EQ(words.find("English") != std::string::npos, code == pb::Refusal::BAD_ACT) << code;
    EXPECT_TRUE(seen.insert(words).second) << code;
  }
  EXPECT_THAT(explain(pb::Refusal::UNKNOWN, "the server's English"), testing::HasSubstr("English"));
}

INSTANTIATE_TEST_SUITE_P(Chinese, Translation,
                         testing::Values(locale::Language::TraditionalChinese,
                                         locale::Language::SimplifiedChinese));

}  // namespace
}  // namespace tenwide::ui

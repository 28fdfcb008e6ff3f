#include "common/locale/language.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

namespace tenwide::locale {
namespace {

TEST(Language, TagsAndLocaleNames) {
  for (const Language language : kLanguages) EXPECT_EQ(language_from_tag(tag_of(language)), language);
  EXPECT_EQ(language_from_tag("zh_TW.UTF-8"), Language::TraditionalChinese);
  EXPECT_EQ(language_from_tag("ZH_hk"), Language::TraditionalChinese);
  EXPECT_EQ(language_from_tag("zh-Hans-HK"), Language::SimplifiedChinese);
  EXPECT_EQ(language_from_tag("zh_SG@pinyin"), Language::SimplifiedChinese);
  EXPECT_EQ(language_from_tag("fr_FR"), std::nullopt);
  EXPECT_EQ(language_from_tag(""), std::nullopt);
}

TEST(Language, TheSystemsIsChosenInGettextsOrder) {
  for (const char* name : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) ::unsetenv(name);
  EXPECT_EQ(system_language(), Language::English);
  ::setenv("LANG", "zh_CN.UTF-8", 1);
  EXPECT_EQ(system_language(), Language::SimplifiedChinese);
  ::setenv("LC_ALL", "de_DE.UTF-8", 1);
  EXPECT_EQ(system_language(), Language::English);
  ::setenv("LANGUAGE", "fr:zh_TW:en", 1);
  EXPECT_EQ(system_language(), Language::TraditionalChinese);
}

TEST(Catalogue, ReadsWhatTranslatorsToolsWrite) {
  const Catalogue catalogue(
      "\xEF\xBB\xBF# A comment\r\n"
      R"(#, fuzzy
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

#: title.cpp
msgid "Play"
msgstr "開始"
msgctxt "replay"
msgid "Play"
msgstr "播放"

msgid ""
"Say \"hi\"\n"
	"twice"
msgstr "說" 
"兩次"

#, fuzzy, c-format
msgid "Guess"
msgstr "猜"

msgid "Missing"
msgstr ""

#, fuzzy
#~ msgid "Old"
#~ msgstr "舊"

msgid "{} line"
msgid_plural "{} lines"
msgstr[0] "{} 行"
)");
  EXPECT_EQ(catalogue.translate("Play"), "開始");
  EXPECT_EQ(catalogue.translate("replay", "Play"), "播放");
  EXPECT_EQ(catalogue.translate("Say \"hi\"\ntwice"), "說兩次");
  EXPECT_EQ(catalogue.translate("{} line"), "{} 行");
  EXPECT_EQ(catalogue.translate("Guess"), "Guess");
  EXPECT_EQ(catalogue.translate("Missing"), "Missing");
  EXPECT_EQ(catalogue.entries().size(), 4U);
}

TEST(Catalogue, AMistakeNamesItsLine) {
  for (const char* po : {"msgid \"a\"\nmsgstr \"b", "msgid \"a\"\nmsgid \"b\"", "\nmsgstr \"b\"", "\n\"b\"",
                         "msgid \"a\"\nmsgtxt \"b\"", "msgid \"a\"\nmsgstr \"\xff\"", "\nmsgid \"a\""}) {
    EXPECT_THAT([&] { return Catalogue(po); },
                testing::ThrowsMessage<CatalogueError>(testing::StartsWith("line 2: ")))
        << po;
  }
}

}  // namespace
}  // namespace tenwide::locale

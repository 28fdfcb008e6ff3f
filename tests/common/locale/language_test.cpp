#include "common/locale/language.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "common/locale/translate.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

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

TEST(Translate, UsesTheBuiltInCataloguesAndFallsBackToEnglish) {
  EXPECT_EQ(translate(Language::English, "Sprint"), "Sprint");
  EXPECT_EQ(translate(Language::TraditionalChinese, "Sprint"), "競速");
  EXPECT_EQ(translate(Language::SimplifiedChinese, "Sprint"), "竞速");
  for (const Language language : kLanguages) {
    EXPECT_EQ(translate(language, "Not in any catalogue"), "Not in any catalogue");
    EXPECT_EQ(translate(language, ""), "");
    EXPECT_EQ(translate(language, "no such context", "Sprint"), "Sprint");
    EXPECT_EQ(translate_plural(language, "{} yak", "{} yaks", 0), "{} yaks");
    EXPECT_EQ(translate_plural(language, "{} yak", "{} yaks", 1), "{} yak");
    EXPECT_EQ(translate_plural(language, "{} yak", "{} yaks", 2), "{} yaks");
  }
}

/// Runs gettext's tools on a small repository of its own.
class Catalogues : public testing::Test {
 protected:
  void write_catalogue(const std::string& entries) const {
    folder.write("common/locale/xx.po", R"(msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"
)" + entries);
  }

  bool run(const test::Arguments& command) {
    const test::Finished finished = test::run(command);
    log = finished.output + finished.errors;
    return finished.status == 0;
  }

  bool run_script(const std::string& action, const std::string& repository) {
    const std::string script = TENWIDE_SOURCE_DIR "/common/locale/catalogues.cmake";
    return run(
        {"cmake", "-Daction=" + action, "-Droot=" + repository, "-Doutput=" + root.string(), "-P", script});
  }

  bool compile() {
    return run(
        {"msgfmt", "--check", "--endianness=little", "-o", root / "xx.mo", root / "common/locale/xx.po"});
  }

  test::TempFolder folder;
  std::filesystem::path root = folder.path();
  std::string log;
};

TEST_F(Catalogues, TranslateEveryTextOfTheGameAndThePageAndNoOther) {
  EXPECT_TRUE(run_script("check", TENWIDE_SOURCE_DIR)) << log << "Build the target update_catalogues.";
}

TEST_F(Catalogues, TheCheckNamesMissingAndUnusedEntriesAndTheUpdateMendsThem) {
  folder.write("client/screen.cpp", R"(auto words = tr("Kept");)");
  const std::string kept = "msgid \"Kept\"\nmsgstr \"留\"\n";
  write_catalogue(kept);
  EXPECT_TRUE(run_script("check", root)) << log;
  write_catalogue(kept + "msgid \"Unused\"\nmsgstr \"舊\"\n");
  EXPECT_FALSE(run_script("check", root));
  EXPECT_THAT(log, testing::HasSubstr("xx.po:6"));

  folder.write("common/modes/mode.cpp", R"(auto title = translatable("Title");)");
  folder.write("server/web/site/page.js", "const words = `${trPlural('{} line', '{} lines', 2)}`;");
  EXPECT_FALSE(run_script("check", root));
  EXPECT_TRUE(run_script("update", root)) << log;
  const std::string updated = test::contents_of(root / "common/locale/xx.po");
  EXPECT_THAT(updated, testing::HasSubstr(kept));
  EXPECT_THAT(updated, testing::HasSubstr("msgid \"Title\"\nmsgstr \"\""));
  EXPECT_THAT(updated, testing::HasSubstr("msgid_plural \"{} lines\""));
  EXPECT_THAT(updated, testing::Not(testing::HasSubstr("Unused")));
  EXPECT_FALSE(run_script("check", root)) << "the new entries are still empty";
}

TEST_F(Catalogues, WhatMsgfmtWritesIsRead) {
  write_catalogue(R"(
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
msgstr[1] "{} 多行"
)");
  ASSERT_TRUE(compile()) << log;
  const std::string compiled = test::contents_of(root / "xx.mo");
  const Translations catalogue(compiled);
  EXPECT_EQ(catalogue.find("Play"), "開始");
  EXPECT_EQ(catalogue.find("replay\x04Play"), "播放");
  EXPECT_EQ(catalogue.find("Say \"hi\"\ntwice"), "說兩次");
  EXPECT_EQ(catalogue.find("{} line"), "{} 行");
  EXPECT_EQ(catalogue.find("{} line", 1), "{} 多行");
  EXPECT_EQ(catalogue.find("{} line", 2), std::nullopt);
  EXPECT_EQ(catalogue.find("Guess"), std::nullopt);
  EXPECT_EQ(catalogue.find("Missing"), std::nullopt);
  EXPECT_EQ(catalogue.size(), 5U) << "four, and the header";

  EXPECT_EQ(Translations("not a catalogue").size(), 0U);
  for (std::size_t length = 0; length < compiled.find("Play"); ++length)
    EXPECT_EQ(Translations(std::string_view(compiled).substr(0, length)).find("Play"), std::nullopt)
        << length;
}

TEST_F(Catalogues, AMistakeStopsTheBuildAndNamesItsLine) {
  for (const char* entries : {"msgid \"a\"\nmsgstr \"b", "msgid \"a\"\nmsgid \"b\"", "\nmsgstr \"b\"",
                              "msgid \"a\"\nmsgtxt \"b\"", "msgid \"a\"\nmsgstr \"\xff\"", "\nmsgid \"a\"",
                              "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\""}) {
    write_catalogue(entries);
    EXPECT_FALSE(compile()) << entries;
    EXPECT_THAT(log, testing::ContainsRegex("xx.po:[3-5]")) << entries;
  }
}

}  // namespace
}  // namespace tenwide::locale

#include "common/files/toml_reader.hpp"

#include <gmock/gmock.h>

#include "tests/support/temp_folder.hpp"

namespace tenwide::files {
namespace {

std::string toml_error(const std::string& contents) {
  const test::TempFolder folder;
  try {
    TomlReader reader(folder.write("a.toml", contents));
    reader.integer("limits.size", 1, 9);
    reader.boolean("on");
    reader.reject_unknown_keys();
  } catch (const FileError& error) {
    return std::string(error.what()).substr(folder.path().string().size() + 1);
  }
  return "no error";
}

TEST(TomlReader, ReadsEachTypeInAnyLetterCase) {
  const test::TempFolder folder;
  TomlReader reader(
      folder.write("a.toml", "On = true\r\nkeys = 'x'\r\n[Limits]\r\nSIZE = 3\r\nname = ' Ann '"));
  EXPECT_EQ(reader.boolean("on"), true);
  EXPECT_EQ(reader.strings("keys"), std::vector<std::string>{"x"});
  EXPECT_EQ(reader.integer("limits.size", 1, 9), 3);
  EXPECT_EQ(reader.string("limits.name"), "Ann");
  EXPECT_EQ(reader.string("absent"), std::nullopt);
  EXPECT_NO_THROW(reader.reject_unknown_keys());
}

TEST(TomlReader, AnErrorNamesTheLineAndTheKey) {
  EXPECT_EQ(toml_error("[limits]\nsize = 10"),
            "a.toml, line 2: 'limits.size' must be a whole number from 1 to 9");
  EXPECT_EQ(toml_error("on = 1"), "a.toml, line 1: 'on' must be true or false, without quotes");
  EXPECT_EQ(toml_error("[limits]\n\nsise = 1"), "a.toml, line 3: 'limits.sise' is an unknown key");
  EXPECT_EQ(toml_error("[limit]"), "a.toml, line 1: 'limit' is an unknown key");
  EXPECT_THAT(toml_error("on = true\nON = false"), testing::HasSubstr("'on' is given twice"));
  EXPECT_THAT(toml_error("\non = tr"), testing::StartsWith("a.toml, line 2: "));
  for (const char* unclosed : {"on = \"x\n", "on = 'x\n"}) {
    EXPECT_THAT(toml_error(unclosed), testing::StartsWith("a.toml, line 1: a text has no closing quote"));
  }
  EXPECT_EQ(toml_error("[limits]"), "no error");
}

TEST(TomlReader, ReadsBackAnyStringThatItQuoted) {
  const test::TempFolder folder;
  const std::string awkward = "a\"b\\c\n'\u738B";
  EXPECT_EQ(TomlReader(folder.write("a.toml", "x = " + toml_string(awkward))).string("x"), awkward);
}

}  // namespace
}  // namespace tenwide::files

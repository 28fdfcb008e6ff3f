#include <gtest/gtest.h>

#include "common/text/code.hpp"
#include "common/text/format.hpp"
#include "common/text/name.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::text {
namespace {

TEST(Name, IsTheSameInAnyCaseAndForm) {
  const std::string key = parse_name("Zo\u00EB")->key;
  EXPECT_EQ(parse_name("ZOE\u0308")->key, key);
  EXPECT_EQ(parse_name("\uFF3A\uFF4F\u00EB")->key, key);
  EXPECT_EQ(parse_name("Stra\u00DFe")->key, parse_name("STRASSE")->key);
  EXPECT_NE(parse_name("Zoe")->key, key);
}

TEST(Name, IsShownComposedAndWithoutStraySpaces) {
  EXPECT_EQ(parse_name("  Zoe\u0308 \u3000 K\u00A0")->shown, "Zo\u00EB K");
}

TEST(Name, CountsCharactersRatherThanBytes) {
  EXPECT_TRUE(parse_name(encode(std::u32string(20, U'\u738B'))));
  EXPECT_FALSE(parse_name(std::string(21, 'a')));
}

TEST(Name, RefusesWhatCannotBeSeen) {
  const std::string right_to_left = encode(std::u32string{U'a', 0x202E, U'b'});
  for (const std::string& typed :
       std::vector<std::string>{"", "   ", "a\nb", "a\x1b[0m", "a\u200Bb", right_to_left, "\u3164", "\u2800",
                                "\u0301", "a\xFF", "a\xED\xA0\x80", "a\u009B", std::string("a\0b", 3)}) {
    EXPECT_FALSE(parse_name(typed)) << to_hex(typed);
  }
}

TEST(Printable, ReplacesWhatCouldDriveATerminalAndCutsBetweenCharacters) {
  EXPECT_EQ(printable("a\x1b[2J\n\xFF\u738B"), "a\uFFFD[2J\uFFFD\uFFFD\u738B");
  EXPECT_EQ(printable("\u738B\u738B\u738B", 2), "\u738B\u738B\u2026");
}

TEST(DisplayWidth, CountsWideCharactersTwiceAndAccentsNotAtAll) {
  EXPECT_EQ(display_width("e\u0301\u738B"), 3U);
}

TEST(Format, Hex) {
  EXPECT_EQ(to_hex("\x01\xAB"), "01ab");
  EXPECT_EQ(from_hex("01AB"), "\x01\xAB");
  EXPECT_FALSE(from_hex("0"));
  EXPECT_FALSE(from_hex("0g"));
}

TEST(Format, Times) {
  EXPECT_EQ(iso_time(1'709'210'096'789), "2024-02-29T12:34:56Z");
  EXPECT_EQ(duration_text(62'345), "1:02.345");
  EXPECT_EQ(duration_text(3'662'005), "1:01:02.005");
}

TEST(Code, IsReadAsPeopleTypeAndPasteIt) {
  for (const char* typed :
       {"01VAB-CD1EF", " 01vab cd1ef\r\n", "OIUABCDlEF", "01vab\u2013cd1ef\u200B",
        "０１ｖａｂ－ＣＤ１ＥＦ\u3000", "https://example.org/play#code=01VAB-CD1EF&lang=en"}) {
    EXPECT_EQ(parse_code(typed).value_or(Code{}).text, "01VAB-CD1EF") << typed;
  }
  for (const char* typed :
       {"", "01VAB-CD1E", "01VAB-CD1EFF", "01VAB-CD1E?", "01VAB-CD1E\u0141", "01VAB-CD1EF\xFF"})
    EXPECT_FALSE(parse_code(typed)) << typed;
}

TEST(Code, ForRecoveryIsLongAndIsNeverTakenFromALink) {
  const Code code = code_from_random(std::string(kRecoveryCodeLength - 2, '\x0A') + "\xFF\x20");
  EXPECT_EQ(code.text, "AAAAA-AAAAA-AAAAA-AAAAA-AAAZ0");
  EXPECT_EQ(parse_code(code.text), code);
  EXPECT_FALSE(code.one_time());
  EXPECT_FALSE(parse_code("http://example.org/play#code=" + code.text));
}

}  // namespace
}  // namespace tenwide::text

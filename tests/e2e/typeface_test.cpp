#include <gmock/gmock.h>

#include <set>

#include "client/desktop/pango_typeface.hpp"
#include "client/ui/paint/line_cache.hpp"

// Fontconfig links its data by offsets, which LeakSanitizer cannot follow.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_suppressions() {
  return "leak:libfontconfig\n";
}

namespace tenwide::ui {
namespace {

class SystemFonts : public testing::Test {
 protected:
  /// The pixels of its glyphs, in order.
  std::vector<std::uint8_t> field_style_of(std::u32string_view characters, int size = 13) {
    typeface.clear();
    typeface.glyphs(characters, size);
    std::vector<std::uint8_t> pixels;
    for (const auto& image : typeface.atlas().take_new_images())
      pixels.insert(pixels.end(), image.rgba.begin(), image.rgba.end());
    return pixels;
  }

  Rect first_texels(std::u32string_view characters) { return typeface.glyphs(characters, 20).front().texels; }

  PangoTypeface typeface;
};

TEST_F(SystemFonts, LettersOfEveryScriptAndThoseOfNoFontAllLookDifferent) {
  const std::u32string_view letters = U"aد محשלกขकख🐱🐶小\U000F0001\U000F0002\U000F0010";
  std::set<std::vector<std::uint8_t>> looks;
  for (const char32_t letter : letters) looks.insert(field_style_of({&letter, 1}, 11));
  EXPECT_EQ(looks.size(), letters.size());
}

TEST_F(SystemFonts, LettersJoinAndCombine) {
  EXPECT_NE(first_texels(U"عع"), first_texels(U"ع"));
  EXPECT_EQ(typeface.glyphs(U"क्ष", 20).size(), 1);
  EXPECT_EQ(typeface.measure(U"น้", 20).width, typeface.measure(U"น", 20).clusters.front().right);
  for (const std::u32string_view emoji : {U"👍🏽", U"🇨🇿"}) {
    EXPECT_THAT(typeface.glyphs(emoji, 20), testing::ElementsAre(testing::Field(&Glyph::coloured, true)));
  }
  EXPECT_FALSE(typeface.glyphs(U"a", 20).front().coloured);
}

TEST_F(SystemFonts, ANameGoesFromRightToLeftWithoutTurningItsSentence) {
  const std::vector<Cluster> clusters = typeface.measure(U"אב ok", 20).clusters;
  ASSERT_EQ(clusters.size(), 5);
  EXPECT_TRUE(clusters[0].right_to_left);
  EXPECT_EQ(clusters[1].left, 0);
  EXPECT_EQ(clusters[1].right, clusters[0].left);
  EXPECT_GT(clusters[3].left, clusters[0].right);
  EXPECT_EQ(typeface.measure(U"אב…", 20).clusters.back().left, 0);
}

TEST_F(SystemFonts, ClustersFillTheirLine) {
  for (const std::u32string_view name : {U"हिन्दी क्षत्रिय", U"น้ำใจ", U"عبد الله", U"office 🇨🇿"}) {
    const TextLine& line = typeface.measure(name, 40);
    float sum = 0;
    for (const Cluster& cluster : line.clusters) sum += cluster.right - cluster.left;
    EXPECT_EQ(sum, line.width);
  }
}

TEST_F(SystemFonts, AGlyphIsDrawnOnceAndAFullAtlasCanBeCleared) {
  typeface.glyphs(U"10", 20);
  EXPECT_EQ(typeface.atlas().take_new_images().size(), 2);
  typeface.glyphs(U"0110", 20);
  EXPECT_EQ(typeface.atlas().take_new_images().size(), 0);
  EXPECT_FALSE(typeface.atlas().add({.width = 1, .height = GlyphAtlas::kSide}));
  EXPECT_TRUE(typeface.needs_clearing());
  typeface.clear();
  EXPECT_GT(first_texels(U"10").w, 0);
}

TEST(LineCache, KeepsWhatIsInUseAndForgetsTheRest) {
  LineCache<int> cache;
  int made = 0;
  const auto serial = [&](std::u32string_view line, int size) {
    return cache.get(line, size, [&] { return ++made; });
  };
  const int forgotten = serial(U"once", 1);
  const int kept = serial(U"every frame", 1);
  const std::u32string long_line(LineCache<int>::kGeneration / 10, U'x');
  for (int size = 0; size < 30; ++size) {
    serial(long_line, size);
    ASSERT_EQ(serial(U"every frame", 1), kept);
  }
  EXPECT_NE(serial(U"once", 1), forgotten);
}

}  // namespace
}  // namespace tenwide::ui

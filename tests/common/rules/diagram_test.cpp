#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "common/rules/board_text.hpp"
#include "common/script/script.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::rules {
namespace {

using Picture = std::vector<std::string>;

/// The visible rows after a script, without the empty ones above and below.
Picture picture_after(const std::string& script) {
  const std::string text = board_text(run_script(script).board());
  Picture rows;
  for (std::size_t row = 0; row < kVisibleRows; ++row)
    rows.push_back(text.substr(row * (kWidth + 1), kWidth));
  const std::string empty(kWidth, '.');
  while (!rows.empty() && rows.back() == empty) rows.pop_back();
  while (!rows.empty() && rows.front() == empty) rows.erase(rows.begin());
  return rows;
}

/// The same, of the locked cells alone.
Picture stack_after(const std::string& script) {
  return picture_after(script + "\nresign");
}

// clang-format off
TEST(Diagram, TheLeftWallStopsAPiece) {
  EXPECT_EQ(picture_after("pieces J\n left left left left left left left"),
            (Picture{".@........",
                     ".@........",
                     "@@........"}));
}

TEST(Diagram, TheRightWallStopsAPiece) {
  EXPECT_EQ(picture_after("pieces L\n right right right right right right right"),
            (Picture{"........@.",
                     "........@.",
                     "........@@"}));
}

TEST(Diagram, AClassicPieceDoesNotTurnAgainstAWall) {
  EXPECT_EQ(picture_after("pieces I\n right right right right cw"),
            (Picture{".........@",
                     ".........@",
                     ".........@",
                     ".........@"}));
}

TEST(Diagram, APieceFillsASlotOfItsExactShape) {
  EXPECT_EQ(stack_after(R"(pieces T
                           row .XXX...XXX
                           row .XXXX.XXXX
                           drop)"),
            (Picture{".GGGTTTGGG",
                     ".GGGGTGGGG"}));
}

TEST(Diagram, APieceDoesNotTurnInsideASlot) {
  EXPECT_EQ(picture_after(R"(pieces I
                             row .XXXX.XXXX
                             row .XXXX.XXXX
                             row .XXXX.XXXX
                             row .XXXX.XXXX
                             wait 16000
                             cw ccw ccw)"),
            (Picture{".GGGG@GGGG",
                     ".GGGG@GGGG",
                     ".GGGG@GGGG",
                     ".GGGG@GGGG"}));
}

TEST(Diagram, FourRowsClearAtOnceAndTheRestMovesDown) {
  const std::string script = R"(pieces I
                                row XX.X......
                                row XXXXXXXXX.
                                row XXXXXXXXX.
                                row XXXXXXXXX.
                                row XXXXXXXXX.
                                right right right right drop)";
  EXPECT_EQ(stack_after(script), (Picture{"GG.G......"}));
  EXPECT_EQ(run_script(script).board().score, 4);
}

TEST(Diagram, DueGarbageRisesUnderTheStack) {
  EXPECT_EQ(stack_after("pieces O\n garbage 2 7 wait 500 drop"),
            (Picture{"....OO....",
                     "....OO....",
                     "GGGGGGG.GG",
                     "GGGGGGG.GG"}));
}

TEST(Diagram, AModernTSpinsUnderAnOverhang) {
  const std::string script = R"(mode marathon
                                pieces T
                                row XXXX......
                                row XXX...XXXX
                                row XXXX.XXXXX
                                cw wait 18000 cw drop)";
  EXPECT_EQ(stack_after(script), (Picture{"GGGG......"}));
  EXPECT_EQ(run_script(script).board().last_lock->clear, (Clear{.rows = 2, .spin = Spin::Full}));
}
// clang-format on

TEST(Diagram, TheManualDrawsEveryModernPieceAsTheRulesHaveIt) {
  const std::string manual = test::contents_of(TENWIDE_SOURCE_DIR "/docs/rules.md");
  for (const Piece piece : kPieces) {
    const int box = piece == Piece::I ? 4 : piece == Piece::O ? 2 : 3;
    const int left = piece == Piece::O ? 0 : -1;
    std::string drawing;
    for (int y = 1; y > 1 - box; --y) {
      drawing += y == 1 ? letter_of(piece) : ' ';
      for (int turns = 0; turns < kModernRotation.states(piece); ++turns) {
        const Cells cells = kModernRotation.cells({piece, turns, {}});
        drawing.append(turns == 0 ? 2 : 6 - box, ' ');
        for (int x = left; x < left + box; ++x)
          drawing += std::ranges::count(cells, Point{x, y}) > 0 ? '#' : '.';
      }
      drawing += '\n';
    }
    EXPECT_NE(manual.find(drawing), std::string::npos) << drawing;
  }
}

}  // namespace
}  // namespace tenwide::rules

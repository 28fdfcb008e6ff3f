#pragma once

#include <string>

namespace tenwide::ui {

/// The file named by TENWIDE_FONT, or else WenQuanYi Micro Hei, which has Latin, Cyrillic and Chinese in one
/// face. Throws std::runtime_error if there is neither.
std::string find_font_file();

}  // namespace tenwide::ui

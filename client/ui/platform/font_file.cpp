#include "client/ui/platform/font_file.hpp"

#include <fontconfig/fontconfig.h>

#include <cstdlib>
#include <stdexcept>

namespace tenwide::ui {

std::string find_font_file() {
  if (const char* chosen = std::getenv("TENWIDE_FONT"); chosen != nullptr && *chosen != '\0') return chosen;

  FcConfig* config = FcInitLoadConfigAndFonts();
  FcPattern* pattern = FcPatternBuild(nullptr, FC_FAMILY, FcTypeString, "WenQuanYi Micro Hei", nullptr);
  FcObjectSet* wanted = FcObjectSetBuild(FC_FILE, nullptr);
  FcFontSet* fonts = FcFontList(config, pattern, wanted);
  std::string path;
  FcChar8* file = nullptr;
  if (fonts != nullptr && fonts->nfont > 0 &&
      FcPatternGetString(fonts->fonts[0], FC_FILE, 0, &file) == FcResultMatch) {
    path = reinterpret_cast<const char*>(file);
  }
  if (fonts != nullptr) FcFontSetDestroy(fonts);
  FcObjectSetDestroy(wanted);
  FcPatternDestroy(pattern);
  if (config != nullptr) FcConfigDestroy(config);

  if (path.empty()) {
    throw std::runtime_error(
        "the font WenQuanYi Micro Hei is not installed. Install it (fonts-wqy-microhei on Debian and "
        "Ubuntu), "
        "or set TENWIDE_FONT to another font's file.");
  }
  return path;
}

}  // namespace tenwide::ui

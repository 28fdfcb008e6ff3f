include(${PROJECT_SOURCE_DIR}/deploy/cmake/embed.cmake)

tenwide_library(tenwide_ui_paint
  SOURCES canvas.cpp canvas_text.cpp effects.cpp emblem.cpp field_view.cpp gui.cpp seat_view.cpp sounds.cpp
          swipe.cpp text_edit.cpp text_field.cpp widgets.cpp words.cpp
  PUBLIC tenwide_rules tenwide_client_native fmt::fmt PRIVATE tenwide_text)
tenwide_embed(tenwide_ui_paint tenwide::ui::catalogue_files ../../../common/locale/zh-Hans.po ../../../common/locale/zh-Hant.po)

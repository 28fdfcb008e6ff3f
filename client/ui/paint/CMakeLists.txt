tenwide_library(tenwide_ui_paint
  SOURCES canvas.cpp canvas_text.cpp effects.cpp emblem.cpp field_view.cpp gui.cpp seat_view.cpp sounds.cpp
          swipe.cpp text_edit.cpp text_field.cpp widgets.cpp words.cpp
  PUBLIC tenwide_rules tenwide_locale tenwide_client_native fmt::fmt PRIVATE tenwide_text)

tenwide_library(tenwide_glyph_atlas SOURCES glyph_atlas.cpp)
tenwide_library(tenwide_music SOURCES music.cpp music_score.cpp)
# It has to keep up with the speaker in every build.
target_compile_options(tenwide_music PRIVATE -O2)
tenwide_optimise_when_sanitized(tenwide_music)

tenwide_library(tenwide_ui_paint
  SOURCES canvas.cpp canvas_text.cpp effects.cpp field_view.cpp gui.cpp key_strip.cpp logo.cpp confetti.cpp seat_view.cpp sounds.cpp statistics.cpp
          element_recorder.cpp gui_focus.cpp pointer.cpp progress_chart.cpp scrolling.cpp
          icons.cpp sky.cpp swipe.cpp text_edit.cpp text_field.cpp whole_text.cpp widgets.cpp words.cpp
          compact_seat.cpp countdown.cpp flight.cpp touch_buttons.cpp
  PUBLIC tenwide_music tenwide_rules tenwide_locale fmt::fmt PRIVATE tenwide_replay tenwide_text)
tenwide_optimise_when_sanitized(tenwide_ui_paint)

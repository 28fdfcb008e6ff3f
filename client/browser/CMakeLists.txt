# play.wasm. Only the build for WebAssembly comes here: see deploy/wasm/build.cmake.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

# Frames, hints and replays spend their time in these.
foreach(library tenwide_ui_paint tenwide_rules tenwide_bot)
  target_compile_options(${library} PRIVATE -Os)
endforeach()

tenwide_program(play SOURCES ${sources} LINK tenwide_ui_screens tenwide_glyph_atlas)
set_target_properties(play PROPERTIES SUFFIX .wasm)
# A reactor has no main: JavaScript calls its exports.
target_link_options(play PRIVATE -mexec-model=reactor)
if(NOT TENWIDE_WASM_SYMBOLS)
  target_link_options(play PRIVATE -Wl,--strip-all,--compress-relocations)
endif()

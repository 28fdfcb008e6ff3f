# play.wasm. Only the build for WebAssembly comes here: see deploy/wasm/build.cmake.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

tenwide_program(play SOURCES ${sources} LINK tenwide_ui_screens tenwide_glyph_atlas)
set_target_properties(play PROPERTIES SUFFIX .wasm)
# A reactor has no main: JavaScript calls its exports.
target_link_options(play PRIVATE -mexec-model=reactor)
if(NOT TENWIDE_WASM_SYMBOLS)
  target_link_options(play PRIVATE -Wl,--strip-all,--compress-relocations)
endif()

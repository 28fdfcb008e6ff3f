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
  # It takes a further 3% off the download. A stripped file no longer says which features it uses.
  find_program(TENWIDE_WASM_OPT wasm-opt REQUIRED)
  add_custom_command(TARGET play POST_BUILD
    COMMAND ${TENWIDE_WASM_OPT} -Os --enable-simd --enable-bulk-memory --enable-sign-ext --enable-mutable-globals
            --enable-nontrapping-float-to-int --enable-reference-types --enable-multivalue
            $<TARGET_FILE:play> -o $<TARGET_FILE:play> VERBATIM)
endif()

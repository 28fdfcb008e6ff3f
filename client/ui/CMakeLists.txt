# Widgets and dialogs record their source file, which should not show where the program was built.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_subdirectory(paint)
add_subdirectory(screens)

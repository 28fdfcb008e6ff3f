find_package(CLI11 REQUIRED)
include(GNUInstallDirs)

add_subdirectory(platform)
# Widgets and dialogs record their source file, which should not show where the program was built.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_subdirectory(paint)
add_subdirectory(screens)

tenwide_program(tenwide SOURCES main.cpp LINK tenwide_ui_screens tenwide_ui_platform CLI11::CLI11)

install(TARGETS tenwide COMPONENT game)
install(FILES tenwide.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT game)
install(FILES tenwide.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT game)

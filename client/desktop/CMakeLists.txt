# The two major versions spell their components differently, and a failed search forgets SFML_DIR.
set(given_folder "${SFML_DIR}")
find_package(SFML 3 QUIET COMPONENTS Graphics Audio)
if(SFML_FOUND)
  set(sfml SFML::Graphics SFML::Audio)
else()
  set(SFML_DIR "${given_folder}" CACHE PATH "The folder of SFMLConfig.cmake" FORCE)
  find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
  set(sfml sfml-graphics sfml-audio)
endif()
find_package(X11 REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PangoCairo REQUIRED IMPORTED_TARGET pangocairo)
pkg_check_modules(QrCodeGen REQUIRED IMPORTED_TARGET qrcodegen)

# Needs neither SFML nor a display, so the tests of the screens use it too.
tenwide_library(tenwide_desktop_services
  SOURCES desktop_hosting.cpp desktop_servers.cpp desktop_services.cpp last_server_file.cpp replay_files.cpp
  PUBLIC tenwide_ui_screens tenwide_client_native tenwide_server PRIVATE tenwide_files PkgConfig::QrCodeGen Threads::Threads)
tenwide_library(tenwide_desktop_typeface SOURCES pango_typeface.cpp
  PUBLIC tenwide_glyph_atlas PRIVATE tenwide_text PkgConfig::PangoCairo Fontconfig::Fontconfig)
# Pango brings -pthread, which the precompiled headers were made without.
set_target_properties(tenwide_desktop_typeface PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
# Apart, because Xlib defines macros with everyday names.
tenwide_library(tenwide_desktop_x11 SOURCES x11.cpp x11_keyboard.cpp x11_text_input.cpp
  PRIVATE tenwide_client_native X11::X11)
tenwide_library(tenwide_desktop_window SOURCES event_source.cpp music_stream.cpp size_file.cpp speaker.cpp window.cpp
  PRIVATE tenwide_music tenwide_desktop_typeface tenwide_desktop_x11 tenwide_client_native ${sfml} fmt::fmt)

find_package(CLI11 REQUIRED)
include(GNUInstallDirs)
tenwide_program(tenwide SOURCES main.cpp LINK tenwide_desktop_services tenwide_desktop_window CLI11::CLI11)
install(TARGETS tenwide COMPONENT game)
install(FILES tenwide.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT game)
install(FILES tenwide.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT game)

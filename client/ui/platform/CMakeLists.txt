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

tenwide_library(tenwide_ui_platform SOURCES event_source.cpp font_file.cpp speaker.cpp window.cpp x11.cpp
  PRIVATE tenwide_client ${sfml} X11::X11 Fontconfig::Fontconfig)
set_source_files_properties(x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What is installed beside the programs, and the two Debian packages.
include(GNUInstallDirs)

set(TENWIDE_MAINTAINER "Tenwide maintainers <maintainers@tenwide.example.org>" CACHE STRING
  "The name and address that the Debian packages give for their maintainer")

function(install_compressed file destination component)
  get_filename_component(name ${file} NAME)
  set(compressed ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz)
  execute_process(COMMAND gzip -9 --no-name INPUT_FILE ${file} OUTPUT_FILE ${compressed}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  install(FILES ${compressed} DESTINATION ${destination} COMPONENT ${component})
endfunction()

install_compressed(man/tenwide-cli.1 ${CMAKE_INSTALL_MANDIR}/man1 server)
install_compressed(man/tenwide-server.8 ${CMAKE_INSTALL_MANDIR}/man8 server)
install(FILES systemd/tenwide-server.service systemd/tenwide-node@.service systemd/tenwide-backup.service
  systemd/tenwide-backup.timer
  DESTINATION lib/systemd/system COMPONENT server)
install(FILES tenwide.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/tenwide COMPONENT server)
install(DIRECTORY nginx prometheus DESTINATION ${CMAKE_INSTALL_DATADIR}/tenwide COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto DESTINATION ${CMAKE_INSTALL_DATADIR}/tenwide COMPONENT server
  FILES_MATCHING PATTERN *.proto)

set(CPACK_COMPONENTS_ALL server)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME tenwide-server)
if(TENWIDE_WINDOW)
  list(APPEND CPACK_COMPONENTS_ALL game)
  set(CPACK_DEBIAN_GAME_PACKAGE_NAME tenwide)
  install_compressed(man/tenwide.6 ${CMAKE_INSTALL_MANDIR}/man6 game)
endif()

# These libraries are compiled into the programs, so their notices go wherever the programs go.
set(bundled libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libcli11-dev libfmt-dev libprotobuf-dev
            libspdlog-dev libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev)
if(TENWIDE_BROWSER)
  list(APPEND bundled libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 libutf8proc-dev node-qrcode-generator wasi-libc)
endif()
configure_file(debian/changelog changelog @ONLY)
set(shared_by_server "\${share}/tenwide")
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(documents ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  install(FILES NOTICES.md ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${documents} COMPONENT ${component})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents} COMPONENT ${component}
    PATTERN __pycache__ EXCLUDE)
  install(CODE "
    include(\"${CMAKE_CURRENT_SOURCE_DIR}/cmake/installed_links.cmake\")
    get_filename_component(share \"${CMAKE_INSTALL_DATADIR}\" ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}\")
    set(share \"\$ENV{DESTDIR}\${share}\")
    mend_installed_links(\"${PROJECT_SOURCE_DIR}\" \"\${share}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME}\"
                         \"${shared_by_${component}}\")"
    COMPONENT ${component})
  install_compressed(${CMAKE_CURRENT_BINARY_DIR}/changelog ${documents} ${component})
  foreach(package IN LISTS bundled)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/notices RENAME ${package}
      COMPONENT ${component} OPTIONAL)
  endforeach()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "${TENWIDE_MAINTAINER}")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "networked falling-block game")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, its systemd units, and the terminal client.")
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION net)
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)

set(CPACK_DEBIAN_GAME_DESCRIPTION "The game's window, for play on a server or on this machine alone.")
# The section games is for programs in /usr/games, and scripts expect this one in /usr/bin.
set(CPACK_DEBIAN_GAME_PACKAGE_SECTION x11)
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "fonts-noto-color-emoji, fonts-noto-core, fonts-wqy-microhei, libgl1-mesa-dri")
include(CPack)

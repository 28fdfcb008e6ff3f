# What is installed beside the programs, and the two Debian packages.
include(GNUInstallDirs)

install(FILES man/tenwide-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT server)
install(FILES man/tenwide-server.8 DESTINATION ${CMAKE_INSTALL_MANDIR}/man8 COMPONENT server)
install(FILES systemd/tenwide-server.service systemd/tenwide-backup.service systemd/tenwide-backup.timer
  DESTINATION lib/systemd/system COMPONENT server)
install(FILES tenwide.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/tenwide COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto DESTINATION ${CMAKE_INSTALL_DATADIR}/tenwide COMPONENT server
  FILES_MATCHING PATTERN *.proto)

set(CPACK_COMPONENTS_ALL server)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME tenwide-server)
if(TENWIDE_WINDOW)
  list(APPEND CPACK_COMPONENTS_ALL game)
  set(CPACK_DEBIAN_GAME_PACKAGE_NAME tenwide)
  install(FILES man/tenwide.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT game)
endif()

# These libraries are compiled into the programs, so their notices go wherever the programs go.
set(bundled libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev libcli11-dev libfmt-dev libprotobuf-dev
            libspdlog-dev libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev)
if(TENWIDE_BROWSER)
  list(APPEND bundled libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 libutf8proc-dev node-qrcode-generator wasi-libc)
endif()
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(documents ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  install(FILES NOTICES.md ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${documents} COMPONENT ${component})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents} COMPONENT ${component}
    PATTERN __pycache__ EXCLUDE)
  foreach(package IN LISTS bundled)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/notices RENAME ${package}
      COMPONENT ${component} OPTIONAL)
  endforeach()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Tenwide maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, its systemd units, and the terminal client.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)

set(CPACK_DEBIAN_GAME_DESCRIPTION "The game's window, for play on a server or on this machine alone.")
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "fonts-noto-color-emoji, fonts-noto-core, fonts-wqy-microhei, libgl1-mesa-dri")
include(CPack)

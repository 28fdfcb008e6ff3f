if(TENWIDE_WINDOW)
  find_package(X11 REQUIRED)
  tenwide_program(tenwide-event-printer SOURCES event_printer.cpp LINK tenwide_desktop_window tenwide_client_native)
  tenwide_test(tenwide_window_tests LABEL e2e
    SOURCES virtual_display.cpp desktop_test.cpp other_program.cpp typeface_test.cpp window_test.cpp
    LINK tenwide_test_support tenwide_client_native tenwide_desktop_typeface X11::X11
    RUNS tenwide tenwide-server tenwide-cli tenwide-event-printer)
  set_source_files_properties(other_program.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

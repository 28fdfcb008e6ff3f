if(TENWIDE_WINDOW)
  tenwide_test(tenwide_window_tests LABEL e2e SOURCES desk.cpp window_test.cpp
    LINK tenwide_test_support RUNS tenwide tenwide-server tenwide-cli)
endif()

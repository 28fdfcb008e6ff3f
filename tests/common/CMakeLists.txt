find_package(rapidcheck REQUIRED)

# These small folders share one program, since each program pays for GoogleTest's headers again.
tenwide_test(tenwide_common_tests LABEL common
  SOURCES rules/diagram_test.cpp rules/cases_test.cpp rules/script_test.cpp rules/dealer_test.cpp
          rules/match_test.cpp rules/garbage_test.cpp rules/laws_test.cpp rules/finesse_test.cpp
          text/text_test.cpp files/files_test.cpp
          files/toml_reader_test.cpp wire/frame_test.cpp wire/snapshot_test.cpp wire/address_test.cpp
          wire/url_test.cpp
          rules/random_play.cpp rules/secrecy_test.cpp ../server/hall/client.cpp
          replay/replay_test.cpp wire/ruleset_test.cpp modes/catalogue_test.cpp locale/language_test.cpp
  LINK tenwide_script tenwide_locale tenwide_replay tenwide_text tenwide_files tenwide_bot tenwide_hall_rig rapidcheck)

if(TENWIDE_BROWSER)
  target_sources(tenwide_common_tests PRIVATE ../wasm/answers.cpp ../wasm/wasm_test.cpp)
  add_dependencies(tenwide_common_tests tenwide_wasm)
endif()

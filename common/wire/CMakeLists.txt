tenwide_library(tenwide_wire SOURCES address.cpp board_changes.cpp frame.cpp values.cpp ruleset.cpp room_rules.cpp snapshot.cpp
  refusal.cpp result.cpp seasons.cpp url.cpp
  PUBLIC tenwide_modes tenwide_proto tenwide_rules
  PRIVATE tenwide_text fmt::fmt)

# Apart, so that the portable client does not need the JSON library.
tenwide_library(tenwide_wire_json SOURCES json.cpp
  PUBLIC tenwide_wire PRIVATE tenwide_text nlohmann_json::nlohmann_json)

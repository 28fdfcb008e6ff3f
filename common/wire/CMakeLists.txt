find_package(nlohmann_json REQUIRED)

tenwide_library(tenwide_wire SOURCES address.cpp frame.cpp values.cpp ruleset.cpp snapshot.cpp refusal.cpp json.cpp
  PUBLIC tenwide_modes tenwide_proto tenwide_rules
  PRIVATE tenwide_text fmt::fmt nlohmann_json::nlohmann_json)

#include "server/store/held_names.hpp"

#include "server/store/open.hpp"

namespace tenwide::store {

std::vector<text::Name> held_names(const std::filesystem::path& folder, std::size_t most) {
  const auto database = open_for_admin(folder);
  return translate_errors(*database, [&] {
    std::vector<text::Name> names;
    Rows rows = database->query(
        "SELECT name, key FROM players WHERE secret_sha256 IS NOT NULL ORDER BY id DESC LIMIT ?", most);
    while (rows.next()) names.push_back({.shown = rows.bytes(0), .key = rows.bytes(1)});
    return names;
  });
}

}  // namespace tenwide::store

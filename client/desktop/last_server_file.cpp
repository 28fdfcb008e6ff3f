#include "client/desktop/last_server_file.hpp"

#include <filesystem>
#include <string>

#include "common/files/toml_reader.hpp"

namespace tenwide::ui {
namespace {

std::filesystem::path last_server_file() {
  return files::config_folder() / "last-server.toml";
}

}  // namespace

std::optional<LastServer> load_last_server() {
  if (std::error_code absent; !std::filesystem::exists(last_server_file(), absent)) return std::nullopt;
  files::TomlReader file(last_server_file());
  const std::string typed = file.string("address").value_or("");
  if (typed.empty()) return std::nullopt;
  const auto address = wire::parse_stored_address(typed);
  if (!address) file.reject("address", "must be HOST, HOST:PORT, [IPv6]:PORT or a link");
  const auto name = file.string("name");
  if (name && !name->empty() && !text::parse_name(*name)) file.reject("name", "must be a name, or empty");
  return LastServer{*address, name};
}

void save_last_server(const std::optional<LastServer>& server) {
  if (!server) {
    std::error_code unwritable;
    std::filesystem::remove(last_server_file(), unwritable);
    return;
  }
  std::string contents = "# The server that Tenwide returns to when it is started without flags.\n";
  contents +=
      "address = " +
      files::toml_string(server->address.web ? server->address.web_url() : server->address.to_string()) +
      "\n";
  if (server->name) contents += "name = " + files::toml_string(*server->name) + "\n";
  files::replace_atomically(last_server_file(), contents);
}

}  // namespace tenwide::ui

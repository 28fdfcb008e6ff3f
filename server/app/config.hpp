#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/wire/address.hpp"
#include "server/hall/limits.hpp"
#include "server/net/limits.hpp"
#include "server/net/log.hpp"
#include "server/net/remote_host.hpp"
#include "server/store/location.hpp"
#include "server/store/options.hpp"

namespace tenwide::app {

/// Everything that an operator can set. deploy/tenwide.toml explains each key.
struct Config {
  wire::Address listen{"::", wire::kDefaultPort};
  std::filesystem::path data = default_data_folder();
  std::string database;   ///< A PostgreSQL URL, which makes this a node of a cluster. It may hold a password.
  std::string advertise;  ///< Empty, HOST, HOST:PORT or :PORT.
  std::string name = "Tenwide";
  std::string motd;
  std::string public_url;  ///< Empty, or with its last slash.
  bool chat = true;
  net::LogLevel log_level = net::LogLevel::Info;

  /// Only the embedded server does without.
  bool tls = true;
  /// Empty for the server's own. Without a key, the certificate's file holds that too.
  std::filesystem::path certificate;
  std::filesystem::path key;
  /// The PEM text that a cluster keeps in its database. It has no key in the file.
  std::string cluster_certificate;

  /// Who may connect at all. It has no key: only a game that a window hosts narrows it.
  net::AccessScope admitted = net::AccessScope::Anywhere;
  net::AccessScope unencrypted = net::AccessScope::Loopback;
  net::AccessScope unencrypted_browsers = net::AccessScope::Lan;
  net::AccessScope site = net::AccessScope::Anywhere;
  net::AccessScope metrics = net::AccessScope::Loopback;
  bool is_private = false;
  std::vector<ip::IpRange> trusted_proxies;

  net::SocketLimits sockets;
  hall::GameLimits hall;
  std::int64_t lease_seconds = 6;
  store::Retention retention;

  [[nodiscard]] store::Location location() const { return {data, database}; }
  static std::filesystem::path default_data_folder();
};

/// The defaults, changed by the file, whose paths count from its own folder. Throws files::FileError.
Config read_config(const std::filesystem::path& file);

/// Every setting, as a file that read_config would take.
std::string config_text(Config config);

/// The values are as a file would give them.
struct ChangedKey {
  std::string_view name;
  std::string before;
  std::string after;
};

std::vector<ChangedKey> changed_keys(Config before, Config after);

/// These read what a flag or a key was given. They throw std::invalid_argument, saying what it "must be".
wire::Address parse_listen(std::string_view typed);
std::string parse_database(std::string_view typed);
std::string parse_advertise(std::string_view typed);
net::LogLevel parse_log_level(std::string_view typed);
std::string parse_server_name(std::string_view typed);

}  // namespace tenwide::app

#include "server/app/reload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "server/app/certificates.hpp"

namespace tenwide::app {
namespace {

/// A second read of a pipe would wait for ever, or find nothing and so undo every setting.
bool can_be_read_again(const std::filesystem::path& file) {
  std::error_code unknown;
  return file != "-" && !std::filesystem::is_other(file, unknown);
}

/// `wanted`, but for what is fixed at the start.
Config as_far_as_possible(Config wanted, const Config& current) {
  wanted.listen = current.listen;
  wanted.data = current.data;
  wanted.database = current.database;
  wanted.advertise = current.advertise;
  wanted.lease_seconds = current.lease_seconds;
  wanted.cluster_certificate = current.cluster_certificate;
  return wanted;
}

/// Throws std::runtime_error, having changed nothing, for a bad file or for one that names a bad certificate.
Reloaded with_new_settings(const Config& current, const ConfigSource& source, net::Log& log) {
  if (source.file && !can_be_read_again(*source.file))
    throw std::runtime_error(source.file->string() + " is not a plain file, so it cannot be read again");
  const Config wanted = source.read();
  Reloaded next{as_far_as_possible(wanted, current)};
  if (next.config.certificate != current.certificate || next.config.key != current.key)
    next.identity = load_or_make_identity(next.config);

  // The more talkative level, so that a change of level is logged in either direction.
  log.set_level(std::min(current.log_level, next.config.log_level));
  const std::vector<ChangedKey> changed = changed_keys(current, next.config);
  for (const ChangedKey& key : changed)
    log.write(net::LogLevel::Info, fmt::format("changed {} to {}, from {}", key.name, key.after, key.before));
  for (const ChangedKey& key : changed_keys(next.config, wanted)) {
    log.write(net::LogLevel::Warning, fmt::format("{} cannot change without a restart: it stays {}, not {}",
                                                  key.name, key.before, key.after));
  }
  log_overridden_keys(source, log);
  log.write(net::LogLevel::Info, fmt::format("reloaded the settings; {} changed", changed.size()));
  log.set_level(next.config.log_level);
  return next;
}

}  // namespace

Reloaded reload(const Config& current, const ConfigSource& source, net::Log& log) {
  Reloaded next{current};
  try {
    next = with_new_settings(current, source, log);
  } catch (const std::runtime_error& fault) {
    log.write(net::LogLevel::Error, fmt::format("keeping the settings in use: {}", fault.what()));
    next.complete = false;
  }
  // Even after a mistake in the file, which must not hold up a renewal.
  try {
    if (!next.identity) next.identity = load_identity(next.config);
    log.write(net::LogLevel::Info,
              "reloaded the certificate; its fingerprint is " + next.identity->fingerprint());
  } catch (const std::runtime_error& fault) {
    log.write(net::LogLevel::Error, fmt::format("keeping the certificate in use: {}", fault.what()));
    next.complete = false;
  }
  return next;
}

void log_overridden_keys(const ConfigSource& source, net::Log& log) try {
  if (!source.file || !can_be_read_again(*source.file)) return;
  const Config from_file = source.from_file();
  const std::vector<ChangedKey> set = changed_keys({}, from_file);
  for (const ChangedKey& key : changed_keys(from_file, source.with_flags(from_file))) {
    if (std::ranges::count(set, key.name, &ChangedKey::name) == 0) continue;
    log.write(net::LogLevel::Warning, fmt::format("a flag sets {} to {}, overriding the configuration's {}",
                                                  key.name, key.after, key.before));
  }
} catch (const std::runtime_error& fault) {
  log.write(net::LogLevel::Warning, fault.what());
}

}  // namespace tenwide::app

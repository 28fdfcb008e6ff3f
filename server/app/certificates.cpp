#include "server/app/certificates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "common/files/files.hpp"
#include "common/text/format.hpp"
#include "server/app/wall_clock.hpp"
#include "server/net/certificate.hpp"

namespace tenwide::app {
namespace {

constexpr Millis kWholeDay = 24 * kHour;
constexpr Millis kExpiryNotice = 14 * kWholeDay;

std::filesystem::path chain_file(const Config& config) {
  return config.certificate.empty() ? config.data / "certificate.pem" : config.certificate;
}

std::filesystem::path key_file(const Config& config) {
  return config.key.empty() ? chain_file(config) : config.key;
}

/// The server's own may not be made yet, or be in a folder that only the server's user can enter.
bool expects_certificate(const Config& config) {
  std::error_code unknown;
  return !config.certificate.empty() || std::filesystem::exists(chain_file(config), unknown);
}

}  // namespace

net::TlsIdentity load_identity(const Config& config) {
  return {chain_file(config), key_file(config)};
}

net::TlsIdentity load_or_make_identity(const Config& config) {
  if (config.certificate.empty()) net::ensure_self_signed(chain_file(config));
  return load_identity(config);
}

std::optional<std::string> check_named_files(const Config& config) {
  std::error_code unknown;
  const std::filesystem::file_status data = std::filesystem::status(config.data, unknown);
  if (unknown == std::errc::not_a_directory || (exists(data) && !is_directory(data)))
    throw std::runtime_error(config.data.string() + " cannot hold the data: it is not a folder");
  if (!expects_certificate(config)) return std::nullopt;
  return expiry_warning(load_identity(config).expires_at(), wall_clock_ms());
}

bool copy_certificate(const Config& config, const std::filesystem::path& file) {
  constexpr std::size_t kLargestPem = std::size_t{1} << 20;
  if (!expects_certificate(config)) return false;
  // A damaged one must not replace the last good copy.
  static_cast<void>(load_identity(config));
  std::string pem = files::read_text(chain_file(config), kLargestPem);
  if (key_file(config) != chain_file(config)) pem += "\n" + files::read_text(key_file(config), kLargestPem);
  files::replace_atomically(file, pem, files::Readers::OwnerOnly);
  return true;
}

std::optional<std::string> expiry_warning(std::int64_t expires_at, std::int64_t now) {
  if (expires_at - now > kExpiryNotice) return std::nullopt;
  return fmt::format("the certificate {} at {}; renew it, and reload the server with SIGHUP",
                     expires_at <= now ? "expired" : "expires soon,", text::iso_time(expires_at));
}

ExpiryWatch::ExpiryWatch(net::Loop& loop, net::Log& log)
    : loop_(loop), log_(log), timer_(loop.timers(), [this] {
        if (expires_at_) check(*expires_at_);
      }) {}

void ExpiryWatch::watch(const net::TlsIdentity& identity) {
  check(expires_at_.emplace(identity.expires_at()));
}

void ExpiryWatch::check(std::int64_t expires_at) {
  const std::int64_t now = wall_clock_ms();
  const Millis left = expires_at - now;
  if (const auto warning = expiry_warning(expires_at, now))
    log_.write(left > 0 ? net::LogLevel::Warning : net::LogLevel::Error, *warning);
  // A little after the end, since the two clocks tick apart.
  timer_.set(loop_.now() + (left > 0 ? std::min(left + 10, kWholeDay) : kWholeDay));
}

}  // namespace tenwide::app

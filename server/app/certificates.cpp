#include "server/app/certificates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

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

bool uses_cluster_certificate(const Config& config) {
  return config.certificate.empty() && !config.database.empty();
}

/// The server's own may not be made yet, or be in a folder that only the server's user can enter.
bool expects_certificate(const Config& config) {
  std::error_code unknown;
  if (uses_cluster_certificate(config)) return false;
  return !config.certificate.empty() || std::filesystem::exists(chain_file(config), unknown);
}

}  // namespace

net::TlsIdentity load_identity(const Config& config) {
  if (!uses_cluster_certificate(config)) return {chain_file(config), key_file(config)};
  const net::Pem pem{config.cluster_certificate, "the cluster's database"};
  return {pem, pem};
}

net::TlsIdentity load_or_make_identity(const Config& config) {
  if (config.certificate.empty() && config.database.empty()) net::ensure_self_signed(chain_file(config));
  return load_identity(config);
}

std::optional<std::string> check_named_files(const Config& config) {
  std::error_code unknown;
  const std::filesystem::file_status data = std::filesystem::status(config.data, unknown);
  if (config.database.empty() &&
      (unknown == std::errc::not_a_directory || (exists(data) && !is_directory(data))))
    throw std::runtime_error(config.data.string() + " cannot hold the data: it is not a folder");
  if (!expects_certificate(config)) return std::nullopt;
  return expiry_warning(load_identity(config).expires_at(), wall_clock_ms());
}

std::string certificate_text(const Config& config) {
  if (!expects_certificate(config)) return "";
  // A damaged one must not replace a good copy.
  static_cast<void>(load_identity(config));
  std::string pem = net::read_pem(chain_file(config)).text;
  if (key_file(config) != chain_file(config)) pem += "\n" + net::read_pem(key_file(config)).text;
  return pem;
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

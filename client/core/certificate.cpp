#include "client/core/certificate.hpp"

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include <array>
#include <memory>

#include "common/text/format.hpp"

namespace tenwide::client {

std::string fingerprint_of(const SSL* connection) {
  const X509* const certificate = SSL_get0_peer_certificate(connection);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (certificate == nullptr || X509_digest(certificate, EVP_sha256(), digest.data(), &size) != 1) return "";
  return text::to_hex({reinterpret_cast<const char*>(digest.data()), size});
}

bool system_vouches(const SSL* connection, const std::string& host) {
  const std::unique_ptr<X509_STORE, decltype(&X509_STORE_free)> authorities(X509_STORE_new(),
                                                                            X509_STORE_free);
  const std::unique_ptr<X509_STORE_CTX, decltype(&X509_STORE_CTX_free)> check(X509_STORE_CTX_new(),
                                                                              X509_STORE_CTX_free);
  bool vouched = authorities && check && X509_STORE_set_default_paths(authorities.get()) == 1 &&
                 X509_STORE_CTX_init(check.get(), authorities.get(), SSL_get0_peer_certificate(connection),
                                     SSL_get_peer_cert_chain(connection)) == 1 &&
                 X509_STORE_CTX_set_default(check.get(), "ssl_server") == 1;
  if (vouched) {
    X509_VERIFY_PARAM* const wanted = X509_STORE_CTX_get0_param(check.get());
    vouched = (X509_VERIFY_PARAM_set1_ip_asc(wanted, host.c_str()) == 1 ||
               X509_VERIFY_PARAM_set1_host(wanted, host.c_str(), host.size()) == 1) &&
              X509_verify_cert(check.get()) == 1;
  }
  ERR_clear_error();
  return vouched;
}

}  // namespace tenwide::client

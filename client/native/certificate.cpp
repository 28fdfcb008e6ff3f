#include "client/native/certificate.hpp"

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>
#include <memory>

#include "common/text/format.hpp"

namespace tenwide::client {
namespace {

CertificateProblem doubt_of(int error) {
  switch (error) {
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT: return CertificateProblem::SelfSigned;
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE: return CertificateProblem::UnknownAuthority;
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH: return CertificateProblem::WrongHost;
    case X509_V_ERR_CERT_HAS_EXPIRED: return CertificateProblem::Expired;
    case X509_V_ERR_CERT_NOT_YET_VALID: return CertificateProblem::NotYetValid;
    default: return CertificateProblem::Invalid;
  }
}

/// Lets the check go on after a fault, so that all of them are found.
int collect_doubt(int passed, X509_STORE_CTX* check) {
  auto& problems = *static_cast<std::vector<CertificateProblem>*>(X509_STORE_CTX_get_app_data(check));
  const CertificateProblem problem = doubt_of(X509_STORE_CTX_get_error(check));
  if (passed == 0 && std::ranges::count(problems, problem) == 0) problems.push_back(problem);
  return 1;
}

}  // namespace

std::string fingerprint_of(const SSL* connection) {
  const X509* const certificate = SSL_get0_peer_certificate(connection);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (certificate == nullptr || X509_digest(certificate, EVP_sha256(), digest.data(), &size) != 1) return "";
  return text::to_hex({reinterpret_cast<const char*>(digest.data()), size});
}

std::vector<CertificateProblem> certificate_problems(const SSL* connection, const std::string& host) {
  const std::unique_ptr<X509_STORE, decltype(&X509_STORE_free)> authorities(X509_STORE_new(),
                                                                            X509_STORE_free);
  const std::unique_ptr<X509_STORE_CTX, decltype(&X509_STORE_CTX_free)> check(X509_STORE_CTX_new(),
                                                                              X509_STORE_CTX_free);
  std::vector<CertificateProblem> problems;
  bool checked = authorities && check && X509_STORE_set_default_paths(authorities.get()) == 1 &&
                 X509_STORE_CTX_init(check.get(), authorities.get(), SSL_get0_peer_certificate(connection),
                                     SSL_get_peer_cert_chain(connection)) == 1 &&
                 X509_STORE_CTX_set_default(check.get(), "ssl_server") == 1 &&
                 X509_STORE_CTX_set_app_data(check.get(), &problems) == 1;
  if (checked) {
    X509_STORE_CTX_set_verify_cb(check.get(), collect_doubt);
    X509_VERIFY_PARAM* const wanted = X509_STORE_CTX_get0_param(check.get());
    checked = (X509_VERIFY_PARAM_set1_ip_asc(wanted, host.c_str()) == 1 ||
               X509_VERIFY_PARAM_set1_host(wanted, host.c_str(), host.size()) == 1) &&
              X509_verify_cert(check.get()) == 1;
  }
  ERR_clear_error();
  if (!checked && problems.empty()) problems.push_back(CertificateProblem::Invalid);
  std::ranges::sort(problems);
  return problems;
}

}  // namespace tenwide::client

#pragma once

#include <string>
#include <vector>

namespace tenwide::client {

/// A reason for which the system does not trust a certificate.
enum class CertificateProblem { SelfSigned, UnknownAuthority, WrongHost, Expired, NotYetValid, Invalid };

struct Certificate {
  std::string fingerprint;
  std::vector<CertificateProblem> problems;

  [[nodiscard]] bool trusted() const { return problems.empty(); }
};

/// Whether the system trusts it, and why not, as a clause in English.
std::string trust_text(const std::vector<CertificateProblem>& problems);

/// An address as a word of a shell command.
std::string shell_word(const std::string& address);

}  // namespace tenwide::client

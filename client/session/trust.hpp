#pragma once

#include <string>
#include <vector>

namespace tenwide::client {

/// A reason for which the system does not trust a certificate.
enum class Doubt { SelfSigned, UnknownAuthority, WrongHost, Expired, NotYetValid, Invalid };

struct Certificate {
  std::string fingerprint;
  std::vector<Doubt> doubts;

  [[nodiscard]] bool trusted() const { return doubts.empty(); }
};

/// Whether the system trusts it, and why not, as a clause in English.
std::string trust_text(const std::vector<Doubt>& doubts);

/// An address as a word of a shell command.
std::string shell_word(const std::string& address);

}  // namespace tenwide::client

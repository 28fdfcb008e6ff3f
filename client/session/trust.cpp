#include "client/session/trust.hpp"

#include <string_view>

namespace tenwide::client {
namespace {

std::string_view certificate_problem_text(CertificateProblem problem) {
  switch (problem) {
    case CertificateProblem::SelfSigned: return "it is self-signed";
    case CertificateProblem::UnknownAuthority: return "its issuer is unknown";
    case CertificateProblem::WrongHost: return "it is for another host";
    case CertificateProblem::Expired: return "it has expired";
    case CertificateProblem::NotYetValid: return "it is not valid yet";
    case CertificateProblem::Invalid: break;
  }
  return "it is not a valid certificate for a server";
}

}  // namespace

std::string trust_text(const std::vector<CertificateProblem>& problems) {
  if (problems.empty()) return "this system trusts it";
  std::string text = "this system does not trust it: ";
  for (const CertificateProblem& problem : problems) {
    if (&problem != &problems.front()) text += &problem == &problems.back() ? " and " : ", ";
    text += certificate_problem_text(problem);
  }
  return text;
}

std::string shell_word(const std::string& address) {
  return address.find('[') != std::string::npos ? "'" + address + "'" : address;
}

}  // namespace tenwide::client

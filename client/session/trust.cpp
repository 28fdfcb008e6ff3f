#include "client/session/trust.hpp"

#include <string_view>

namespace tenwide::client {
namespace {

std::string_view doubt_text(Doubt doubt) {
  switch (doubt) {
    case Doubt::SelfSigned: return "it is self-signed";
    case Doubt::UnknownAuthority: return "its issuer is unknown";
    case Doubt::WrongHost: return "it is for another host";
    case Doubt::Expired: return "it has expired";
    case Doubt::NotYetValid: return "it is not valid yet";
    case Doubt::Invalid: break;
  }
  return "it is not a valid certificate for a server";
}

}  // namespace

std::string trust_text(const std::vector<Doubt>& doubts) {
  if (doubts.empty()) return "this system trusts it";
  std::string text = "this system does not trust it: ";
  for (const Doubt& doubt : doubts) {
    if (&doubt != &doubts.front()) text += &doubt == &doubts.back() ? " and " : ", ";
    text += doubt_text(doubt);
  }
  return text;
}

std::string shell_word(const std::string& address) {
  return address.starts_with('[') ? "'" + address + "'" : address;
}

}  // namespace tenwide::client

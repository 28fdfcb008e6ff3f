#include <fmt/format.h>

#include <memory>

#include "client/cli/command.hpp"
#include "client/core/identities.hpp"

namespace tenwide::cli {
namespace {

struct TrustOptions {
  wire::Address address;
  std::string fingerprint;
};

void trust_certificate(const TrustOptions& options) {
  const client::Revised revised =
      client::Identities().accept_certificate(options.address, options.fingerprint);
  if (!revised.warning.empty()) throw std::runtime_error(revised.warning);
  note(fmt::format("{}{} is now trusted with that certificate", options.address.to_string(),
                   revised.known ? "" : ", which was not known before,"));
}

void forget_server(const TrustOptions& options) {
  const std::string address = options.address.to_string();
  const client::Revised revised = client::Identities().forget_address(options.address);
  if (!revised.warning.empty()) throw std::runtime_error(revised.warning);
  if (!revised.known) throw std::runtime_error("no server is known at " + address);
  note(fmt::format("whatever is at {} will be met afresh; the old server's names are kept for it", address));
}

}  // namespace

void add_trust(CLI::App& app) {
  const auto options = std::make_shared<TrustOptions>();

  CLI::App& trust =
      add_command(app, "trust", "Accept a server's changed certificate, keeping your names there",
                  {"trust --connect example.org FINGERPRINT"});
  add_parsed(trust, "FINGERPRINT", options->fingerprint, client::parse_fingerprint,
             "a fingerprint is 64 hexadecimal digits",
             "The certificate's SHA-256, as the server prints it when it starts")
      ->required()
      ->type_name("");
  add_address_option(trust, options->address);
  trust.callback([options] { trust_certificate(*options); });

  CLI::App& forget =
      add_command(app, "forget", "Forget which server is at an address, because another has taken its place",
                  {"forget --connect localhost:10020"});
  add_address_option(forget, options->address);
  forget.callback([options] { forget_server(*options); });
}

}  // namespace tenwide::cli

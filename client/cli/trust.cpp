#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <optional>
#include <vector>

#include "client/cli/command.hpp"
#include "client/native/identities.hpp"
#include "common/text/unicode.hpp"
#include "common/wire/url.hpp"

namespace tenwide::cli {
namespace {

struct TrustOptions {
  wire::Address address;
  std::string fingerprint;
  std::string same_as;
  bool plain = false;
};

/// The servers that `handle` may mean: by fingerprint, or by an address that they have or, failing that, once
/// had.
std::vector<client::IdentitySummary> servers_called(const std::string& handle,
                                                    const std::vector<client::IdentitySummary>& known) {
  using Summary = client::IdentitySummary;
  std::vector<Summary> found;
  if (const auto fingerprint = client::parse_fingerprint(handle)) {
    std::ranges::copy_if(known, std::back_inserter(found),
                         [&](const Summary& server) { return server.shown_fingerprint() == *fingerprint; });
    return found;
  }
  const wire::Address address = wire::parse_server_link(handle)->address;
  for (const auto places : {&Summary::places, &Summary::former_places}) {
    for (const std::string& place : {client::place_of(address), client::plain_place_of(address)}) {
      std::ranges::copy_if(known, std::back_inserter(found), [&](const Summary& server) {
        return std::ranges::count(server.*places, place) > 0;
      });
      if (!found.empty()) return found;
    }
  }
  return found;
}

void trust_as_the_same(const TrustOptions& options) {
  client::Identities identities;
  const std::string address = options.address.to_string();
  const client::ContactedServer server{
      options.plain ? client::plain_place_of(options.address) : client::place_of(options.address),
      options.fingerprint};
  if (!options.plain && !client::in_the_clear(server.place) && options.fingerprint.empty() &&
      identities.expects(server)) {
    throw std::runtime_error(
        address + " has shown no certificate yet; give its fingerprint too, or connect to it first");
  }
  auto old = servers_called(options.same_as, identities.other_servers(server.place, std::nullopt));
  // Saying it twice is no mistake. Nothing is known at the empty place, so this looks among all servers.
  if (old.empty()) old = servers_called(options.same_as, identities.other_servers("", std::nullopt));
  const std::string handle = text::printable(options.same_as, 300);
  if (old.empty())
    throw std::runtime_error("you have no name on " + handle + "; see 'tenwide-cli identity list'");
  if (old.size() > 1) {
    throw std::runtime_error("several servers have been at " + handle +
                             "; give the fingerprint of one, from 'tenwide-cli identity list'");
  }
  const client::IdentityChange change = identities.same_server_as(server, old.front());
  if (!change.warning.empty()) throw std::runtime_error(change.warning);
  note(fmt::format("{} is now trusted as the same server as {}, and your names there work here", address,
                   handle));
}

std::optional<std::string> parse_handle(const std::string& typed) {
  return client::parse_fingerprint(typed) || wire::parse_server_link(typed) ? std::optional(typed)
                                                                            : std::nullopt;
}

void trust_certificate(const TrustOptions& options) {
  if (!options.same_as.empty()) return trust_as_the_same(options);
  if (options.fingerprint.empty()) throw CLI::RequiredError("FINGERPRINT");
  const client::IdentityChange change =
      client::Identities().accept_certificate(options.address, options.fingerprint);
  if (!change.warning.empty()) throw std::runtime_error(change.warning);
  note(fmt::format("{}{} is now trusted with that certificate", options.address.to_string(),
                   change.known ? "" : ", which was not known before,"));
}

void forget_server(const TrustOptions& options) {
  const std::string address = options.address.to_string();
  const client::IdentityChange change = client::Identities().forget_address(options.address);
  if (!change.warning.empty()) throw std::runtime_error(change.warning);
  if (!change.known) throw std::runtime_error("no server is known at " + address);
  note(fmt::format("whatever is at {} will be met afresh; the old server's names are kept for it", address));
}

}  // namespace

std::string handle_of(const client::IdentitySummary& server) {
  if (server.places.empty() && !server.fingerprint.empty()) return server.fingerprint;
  const auto& places = server.places.empty() ? server.former_places : server.places;
  if (places.empty() || places.front() == client::kEmbeddedPlace) return server.fingerprint;
  return places.front().substr(places.front().rfind(' ') + 1);
}

void add_trust(CLI::App& app) {
  const auto options = std::make_shared<TrustOptions>();

  CLI::App& trust =
      add_command(app, "trust", "Accept a server's changed certificate or address, keeping your names there",
                  {"trust --connect example.org FINGERPRINT",
                   "trust --connect new.example.org --same-as old.example.org"});
  CLI::Option* const fingerprint =
      add_parsed(trust, "FINGERPRINT", options->fingerprint, client::parse_fingerprint,
                 "a fingerprint is 64 hexadecimal digits",
                 "The certificate's SHA-256, as the server prints it when it starts")
          ->type_name("");
  CLI::Option* const same_as =
      add_parsed(trust, "--same-as", options->same_as, parse_handle, "it must be an address or a fingerprint",
                 "The address or fingerprint by which you knew this server. It is given that one's secrets, "
                 "and FINGERPRINT may be left out once you have connected to it")
          ->type_name("SERVER");
  trust.add_flag("--plain", options->plain, "With --same-as: it is reached without TLS")
      ->needs(same_as)
      ->excludes(fingerprint);
  add_address_option(trust, options->address);
  trust.callback([options] { trust_certificate(*options); });

  CLI::App& forget =
      add_command(app, "forget", "Forget which server is at an address, because another has taken its place",
                  {"forget --connect localhost:10020"});
  add_address_option(forget, options->address);
  forget.callback([options] { forget_server(*options); });
}

}  // namespace tenwide::cli

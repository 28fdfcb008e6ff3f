#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/native/network.hpp"
#include "client/session/session.hpp"
#include "common/wire/address.hpp"
#include "server/app/embedded.hpp"

namespace tenwide::ui {

/// Stands in for the machine's sockets and clock, so that the screens can be tested on a simulated network.
struct Network {
  /// With no address, for play on this computer. If it is unset or gives null, the real thing is used.
  std::function<std::unique_ptr<client::Transport>(const std::optional<wire::Address>&)> transport;
  std::function<Millis()> now = client::steady_now;
};

/// The server that the window plays on. Nothing is started or connected until a screen needs it.
class Link {
 public:
  explicit Link(Network network = {}) : network_(std::move(network)) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  struct Options {
    bool require_trusted = false;
    std::string usual_name;  ///< The one in the settings. The games of every name that they have had are the
                             ///< player's own.
  };
  /// Holds from the next session on.
  void configure(Options options);

  /// Drops the session. With no address, the server is the embedded one; with no name, it can only watch.
  void aim(std::optional<wire::Address> address, std::optional<text::Name> name);
  [[nodiscard]] const std::optional<wire::Address>& address() const { return address_; }
  [[nodiscard]] const std::optional<text::Name>& name() const { return name_; }

  /// Throws std::runtime_error if the embedded server cannot run.
  client::Session& session();
  /// Null until `session` has been called.
  [[nodiscard]] client::Session* started() const { return session_.get(); }

  /// Why games or the name will not be kept, in English. Each reason is given once.
  std::string take_warning();
  /// Given once, after the first connection ever to the address.
  std::optional<client::Certificate> take_first_certificate();

  /// The servers on which the name has a secret that this one has not been sent. It reads a file, and may
  /// throw std::runtime_error.
  [[nodiscard]] std::vector<client::IdentitySummary> other_servers() const;
  /// By the player's word, this server is that one: it gets that one's secrets, and is tried again. May throw
  /// too.
  void same_server_as(const client::IdentitySummary& other);

 private:
  client::Destination destination();
  void remember_usual_name() const;

  Network network_;
  Options options_;
  std::optional<wire::Address> address_;
  std::optional<text::Name> name_;
  std::unique_ptr<app::EmbeddedServer> embedded_;
  std::unique_ptr<client::Session> session_;
  bool warned_ = false;
  bool certificate_shown_ = false;
};

}  // namespace tenwide::ui

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/session/session.hpp"
#include "client/ui/services.hpp"

namespace tenwide::ui {

/// The server that the game plays on, and the session with it. Nothing is started or connected until a screen
/// needs it.
class CurrentServer {
 public:
  explicit CurrentServer(const Services& services) : services_(services) {}

  struct Options {
    bool require_trusted = false;
    /// The name in the settings. Offline games under any name that has been there are the player's own.
    std::string usual_name;
  };
  /// Applies from the next session on.
  void configure(Options options);

  /// Drops the session. With no address, the server is the local one; with no name, it can only watch.
  void select(std::optional<wire::Address> address, std::optional<text::Name> name,
              std::optional<text::Code> invitation = {});
  [[nodiscard]] const std::optional<wire::Address>& address() const { return address_; }
  [[nodiscard]] const std::optional<text::Name>& name() const { return name_; }
  /// It is the server that this window hosts.
  [[nodiscard]] bool hosted() const {
    return address_ && services_.hosting != nullptr && address_ == services_.hosting->own_address();
  }

  /// Starts a session, unless there is one. It fails if, for instance, the local server cannot run.
  [[nodiscard]] std::optional<ServiceError> start_session();
  /// Null until one has been started.
  [[nodiscard]] client::Session* session() const { return session_.get(); }

  /// Why games or the name will not be kept, in English. It is given once in a session.
  std::string take_warning();
  /// The address was met for the first time over another link than the session's.
  void note_first_certificate(const client::Certificate& certificate) { met_elsewhere_ = certificate; }
  /// Given once, after the first connection ever to the address.
  std::optional<client::Certificate> take_first_certificate();

 private:
  void remember_usual_name() const;

  Services services_;
  Options options_;
  std::optional<wire::Address> address_;
  std::optional<text::Name> name_;
  std::optional<text::Code> invitation_;
  std::unique_ptr<client::Session> session_;
  std::optional<client::Certificate> met_elsewhere_;
  bool warned_ = false;
  bool certificate_shown_ = false;
};

}  // namespace tenwide::ui

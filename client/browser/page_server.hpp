#pragma once

#include <memory>

#include "client/ui/services.hpp"

namespace tenwide::browser {

/// The server that the page came from, whatever the address. The browser deals with its certificate, and
/// keeps its secrets apart from other sites'.
class PageServer : public ui::RemoteServers {
 public:
  ui::OrError<std::unique_ptr<client::Transport>> make_transport(const wire::Address& address,
                                                                 bool require_trusted) override;
};

}  // namespace tenwide::browser

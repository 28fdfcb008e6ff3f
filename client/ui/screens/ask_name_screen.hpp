#pragma once

#include <optional>
#include <string>

#include "client/ui/screens/context.hpp"

namespace tenwide::ui {

struct NameQuestion {
  Intent then;                        ///< Taken once the server has accepted a name. It may be empty.
  std::optional<LaunchOptions> link;  ///< The one that is being followed. Its code is an invitation.
  std::string server_name;            ///< For an invitation.
  std::string refusal;                ///< Of the link's name, if it has been tried.
};

/// Asks a visitor for a name, and stores it once the server has accepted it. If the server has just refused
/// the current name, it starts from that one and says why.
void ask_for_name(Context& context, NameQuestion question);

/// The connection has failed, and another name may help.
bool name_refused(const client::LinkStatus& link);

}  // namespace tenwide::ui

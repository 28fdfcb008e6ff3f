#pragma once

#include <optional>

#include "client/cli/command.hpp"

namespace tenwide::cli {

/// For a command with --code and --connect, once they are parsed: a link in either stands for both.
void take_linked_code(CLI::App& command, std::optional<text::Code>& code);

/// The same, for one that needs --name too. With a code and no name, it finds the name: the code's owner, one
/// that this machine has on a private server, or for an invitation one that it asks for and claims.
void settle_name(CLI::App& command, const client::Destination& server, std::optional<text::Name>& name,
                 std::optional<text::Code>& code);

}  // namespace tenwide::cli

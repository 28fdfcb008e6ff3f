#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "client/play/bindings.hpp"
#include "client/session/failure.hpp"
#include "client/session/model.hpp"
#include "client/ui/screens/launch_options.hpp"
#include "common/replay/error.hpp"
#include "common/rules/board.hpp"

/// Things with codes, in the player's language.
namespace tenwide::ui {

/// `english` is the server's own text, for a code that this client does not know.
std::string explain(pb::Refusal::Code code, const std::string& english);
/// With the reason and the end of a mute, on lines of their own.
std::string explain(const pb::Refusal& refusal);
std::string explain(const client::Failure& failure);
/// Without addresses, ports, certificates and files, which a visitor can do nothing about.
std::string explain_in_browser(const client::Failure& failure);
std::string explain(const LinkError& error);
/// Whether the system trusts it, or why not, and then its fingerprint in lines of `groups` times eight
/// digits.
std::string explain(const client::Certificate& certificate, std::size_t groups);
std::string fingerprint_text(const std::string& fingerprint, std::size_t groups);
std::string explain(replay::Fault fault);
std::string explain(const std::optional<pb::Saving>& saving);
/// That a game was flagged, and why. Empty if it was not.
std::string explain(pb::Flag flag);
/// Whether a solo game would be saved and ranked if it were given up now.
std::string outcome_if_ended(const rules::Board& board, bool practice);

/// A word or two for a solo game that is over.
std::string ending_text(const rules::Board& board);

std::string title_of(client::Command command);
std::string title_of(const client::Model& model, const pb::ModeId& mode);

}  // namespace tenwide::ui

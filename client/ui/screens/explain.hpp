#pragma once

#include <cstdint>
#include <string>

#include "client/core/bindings.hpp"
#include "client/core/failure.hpp"
#include "client/ui/platform/desktop.hpp"
#include "common/replay/error.hpp"

/// Things with codes, in the player's language.
namespace tenwide::ui {

/// `english` is the server's own text, for a code that this client does not know.
std::string explain(pb::Refusal::Code code, const std::string& english);
std::string explain(const client::Failure& failure);
std::string explain(replay::Fault fault);
std::string explain(const std::optional<pb::Saving>& saving);

std::string title_of(client::Command command);
std::string title_of(pb::Mode mode);
/// As the user's keyboard is labelled.
std::string label_of(Desktop& desktop, client::Key key);
/// A command's keys on the keyboard, or on the gamepad.
std::vector<std::string> labels_of(Desktop& desktop, const client::Bindings& bindings,
                                   client::Command command, bool gamepad);

/// In the user's time zone, such as 2026-01-31.
std::string date_text(std::int64_t unix_ms);

}  // namespace tenwide::ui

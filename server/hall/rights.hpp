#pragma once

#include <string>
#include <string_view>

#include "server/hall/context.hpp"

/// What bans, mutes and roles let a peer do.
namespace tenwide::hall {

PeerRights rights_of(const Context& context, const Peer& peer);
pb::Rights rights_message(const PeerRights& rights);

/// Null unless one is in force.
const store::Sanction* address_ban(const Context& context, const ip::IpAddress& address);

/// A fatal refusal whose text has the terms too, for clients that show only the text.
Refused sanction(pb::Refusal::Code code, std::string_view text, const store::Sanction& terms);
Refused address_refusal(const store::Sanction& ban);
Refused invitation_required();

/// Throws Refused if chat is off or the name is muted.
void require_may_chat(const Context& context, const text::Name& name);

}  // namespace tenwide::hall

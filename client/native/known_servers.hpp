#pragma once

#include <string>
#include <vector>

#include "client/native/identities.hpp"
#include "client/native/identity_file.hpp"

/// Which server has earned which secrets. A secret is only ever added or copied, never replaced or removed.
namespace tenwide::client {

/// The certificate that is expected at `place`, or "".
std::string pin_at(const IdentityFile& contents, const std::string& place);

/// The entries whose secrets the server at `place` may be sent, in the order in which to try them.
std::vector<KnownServer*> entries_for(IdentityFile& contents, const std::string& place);

bool same_server(const KnownServer& one, const KnownServer& other);

/// Records a server whose certificate, if it has one, is the pinned one or the first at its place.
void note_server(IdentityFile& contents, const ContactedServer& server);

/// The server at this place has this certificate now, by the system's word or else by the player's.
void change_certificate(IdentityFile& contents, const ContactedServer& server);

/// Returns whether a server was known there.
bool leave_place(IdentityFile& contents, const std::string& place);

/// Gives `server` the secrets of `old`, to be tried first.
void inherit_secrets(IdentityFile& contents, const ContactedServer& server, const KnownServer& old);

/// Has `kept` tried first at `place`, and adds it if it is new.
void prefer_secret(IdentityFile& contents, const std::string& place, const KeptName& kept);

/// Joins the entries of one server, wherever they agree on every name.
void join_entries(IdentityFile& contents);

/// Adds the names of an export. It changes no pin, and brings back no forgotten address.
Imported import_identities(IdentityFile& contents, const IdentityFile& exported);

}  // namespace tenwide::client

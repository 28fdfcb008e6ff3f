#include "server/store/codes.hpp"

#include "server/store/secrets.hpp"

namespace tenwide::store {

std::optional<RowId> code_owner(Database& database, const GivenCode& code) {
  return database.number(
      "SELECT player FROM codes WHERE code_sha256 = ? AND (expires_at_ms IS NULL OR expires_at_ms > ?)",
      Blob{hash_of(code.code.text)}, code.given_at);
}

void spend_code(Database& database, const GivenCode& code) {
  database.run("DELETE FROM codes WHERE code_sha256 = ? AND kind != 'recovery'",
               Blob{hash_of(code.code.text)});
}

void add_code(Database& database, RowId player, const MakeCode& request) {
  const std::string_view kind = request.kind == pb::CODE_RECOVERY ? "recovery" : "pairing";
  const int older_kept = request.kind == pb::CODE_RECOVERY ? 0 : kMostPairingCodes - 1;
  database.run("DELETE FROM codes WHERE expires_at_ms <= ?", request.made_at);
  database.run(
      "DELETE FROM codes WHERE player = ?1 AND kind = ?2"
      " AND id NOT IN (SELECT id FROM codes WHERE player = ?1 AND kind = ?2 ORDER BY id DESC LIMIT ?3)",
      player, kind, older_kept);
  database.run("INSERT INTO codes (code_sha256, kind, player, expires_at_ms) VALUES (?, ?, ?, ?)",
               Blob{hash_of(request.code.text)}, kind, player, request.expires_at);
}

void add_return_code(Database& database, RowId player, const text::Code& code, std::int64_t expires_at) {
  database.run("INSERT INTO codes (code_sha256, kind, player, expires_at_ms) VALUES (?, 'return', ?, ?)",
               Blob{hash_of(code.text)}, player, expires_at);
}

Rows has_recovery_code(Database& database, RowId player) {
  return database.query("SELECT 1 FROM codes WHERE player = ? AND kind = 'recovery'", player);
}

void drop_codes(Database& database, RowId player) {
  database.run("DELETE FROM codes WHERE player = ?", player);
}

std::optional<RowId> usable_invitation(Database& database, const GivenCode& code) {
  return database.number(
      "SELECT id FROM invitations WHERE code_sha256 = ? AND expires_at_ms > ? AND used < uses",
      Blob{hash_of(code.code.text)}, code.given_at);
}

void use_invitation(Database& database, RowId invitation) {
  database.run("UPDATE invitations SET used = used + 1 WHERE id = ?", invitation);
}

bool was_invitation(Database& database, const GivenCode& code) {
  return database.number("SELECT 1 FROM invitations WHERE code_sha256 = ?", Blob{hash_of(code.code.text)})
      .has_value();
}

}  // namespace tenwide::store

#include "server/store/secrets.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace tenwide::store {
namespace {

/// No secret is known to have it.
std::string hash_of_nothing() {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  return hash;
}

}  // namespace

/// Secrets and codes are random, and the short codes last only minutes, so the hash is not slow or salted.
std::string hash_of(std::string_view secret) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(),
         reinterpret_cast<unsigned char*>(hash.data()));
  return hash;
}

bool holds(Database& database, const Player& player, std::string_view secret) {
  const std::string hash = hash_of(secret);
  if (player.secret_hash.size() != hash.size()) return false;
  return CRYPTO_memcmp(player.secret_hash.data(), hash.data(), hash.size()) == 0 ||
         database.number("SELECT 1 FROM devices WHERE player = ? AND secret_sha256 = ?", player.id,
                         Blob{hash});
}

void add_device(Database& database, RowId player, std::string_view secret) {
  if (database.change("UPDATE players SET secret_sha256 = ? WHERE id = ? AND secret_sha256 = ?",
                      Blob{hash_of(secret)}, player, Blob{hash_of_nothing()}) > 0)
    return;
  database.run("INSERT INTO devices (player, secret_sha256) VALUES (?, ?)", player, Blob{hash_of(secret)});
  database.run(
      "DELETE FROM devices WHERE player = ?1"
      " AND id NOT IN (SELECT id FROM devices WHERE player = ?1 ORDER BY id DESC LIMIT ?2)",
      player, kMostAddedDevices);
}

void drop_added_devices(Database& database, RowId player) {
  database.run("DELETE FROM devices WHERE player = ?", player);
}

void revoke_secrets(Database& database, RowId player) {
  database.run("UPDATE players SET secret_sha256 = ? WHERE id = ?", Blob{hash_of_nothing()}, player);
  drop_added_devices(database, player);
}

}  // namespace tenwide::store

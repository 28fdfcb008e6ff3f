#include "server/store/claims.hpp"

#include "common/wire/erased_name.hpp"
#include "server/store/codes.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/sanctions.hpp"
#include "server/store/secrets.hpp"

namespace tenwide::store {

namespace {

Claimed answer_to_claim(Database& database, const Claim& claim, bool writable) {
  using enum Claimed::Status;
  const auto invitation = claim.code ? usable_invitation(database, *claim.code) : std::nullopt;
  if (const auto player = player_by_key(database, claim.name.key)) {
    const bool proved = holds(database, *player, claim.secret);
    if (player->banned) {
      return {.request_id = claim.request_id,
              .status = Banned,
              .invited = invitation.has_value(),
              .proved = proved,
              .ban = sanction_of(database, {pb::Moderate::BAN, player->id}).value_or(Sanction{})};
    }
    // The secret comes first, so that a device which never heard the answer can try a spent code again.
    if (!proved) {
      if (!claim.code || code_owner(database, *claim.code) != player->id)
        return {.request_id = claim.request_id, .status = Taken, .invited = invitation.has_value()};
      if (!writable) return {claim.request_id, Unavailable};
      spend_code(database, *claim.code);
      add_device(database, player->id, claim.secret);
    }
    Rows recovery_code = has_recovery_code(database, player->id);
    const std::optional<int> rating = shown_rating(database, player->id, claim.rated_mode);
    return {.request_id = claim.request_id,
            .status = Known,
            .shown = player->name.shown,
            .has_recovery_code = recovery_code.next(),
            .rating = rating,
            .player = player->id};
  }
  if (!invitation && (!claim.may_be_new || claim.code)) return {claim.request_id, NewRefused};
  if (claim.name.key == wire::kErasedName)
    return {.request_id = claim.request_id, .status = Taken, .invited = invitation.has_value()};
  if (!writable) return {.request_id = claim.request_id, .invited = invitation.has_value()};
  if (invitation) use_invitation(database, *invitation);
  const RowId player = database.insert(
      "INSERT INTO players (key, name, secret_sha256, claimed_at_ms) VALUES (?, ?, ?, ?) RETURNING id",
      claim.name.key, claim.name.shown, Blob{hash_of(claim.secret)}, present_time());
  return {.request_id = claim.request_id,
          .status = New,
          .shown = claim.name.shown,
          .invited = invitation.has_value(),
          .player = player};
}

}  // namespace

Claimed claim_name(Database& database, const Claim& claim, bool writable) {
  Claimed claimed = answer_to_claim(database, claim, writable);
  claimed.old_invitation = claim.code && !claimed.invited && was_invitation(database, *claim.code);
  return claimed;
}

Claimed find_code_owner(Database& database, const FindCodeOwner& find) {
  if (usable_invitation(database, find.code))
    return {.request_id = find.request_id, .status = Claimed::Status::Known, .invited = true};
  const auto id = code_owner(database, find.code);
  const auto player = id ? player_by_id(database, *id) : std::nullopt;
  if (!player)
    return {.request_id = find.request_id,
            .status = Claimed::Status::Taken,
            .old_invitation = was_invitation(database, find.code)};
  return {find.request_id, Claimed::Status::Known, player->name.shown};
}

CodeMade make_code(Database& database, const MakeCode& request, bool writable) {
  using enum CodeMade::State;
  const auto player = player_by_key(database, request.name.key);
  if (!player || player->banned || !holds(database, *player, request.secret))
    return {request.request_id, NotHolder};
  // A commit whose answer was lost may have replaced the old code with this one.
  if (!writable)
    return {request.request_id,
            code_owner(database, {request.code, request.made_at}) == player->id ? Made : Unavailable};
  add_code(database, player->id, request);
  return {request.request_id, Made};
}

}  // namespace tenwide::store

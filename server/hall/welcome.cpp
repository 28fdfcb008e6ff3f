#include "server/hall/welcome.hpp"

#include "common/wire/frame.hpp"
#include "server/hall/rights.hpp"

namespace tenwide::hall {

pb::ServerMessage welcome_for(const Context& context, const Peer& peer, const store::Claimed& claimed,
                              const std::optional<pb::Resumable>& place) {
  pb::ServerMessage message;
  pb::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(wire::kProtocolVersion);
  welcome.set_rules_revision(1);
  welcome.set_server_name(context.settings.server_name);
  welcome.set_server_version(TENWIDE_VERSION);
  welcome.add_features(pb::FEATURE_REQUEST_IDS);
  welcome.add_features(pb::FEATURE_RULESETS);
  welcome.add_features(pb::FEATURE_KEYS);
  welcome.add_features(pb::FEATURE_ONLY_NEWS);
  if (peer.takes_board_changes) welcome.add_features(pb::FEATURE_BOARD_CHANGES);
  welcome.set_online(context.cluster->online(context.peers.size()));
  welcome.set_is_private(context.settings.is_private);
  if (peer.takes_room_rules) welcome.add_features(pb::FEATURE_ROOM_RULES);
  if (peer.takes_profiles) welcome.add_features(pb::FEATURE_PROFILES);
  if (peer.takes_codes) {
    welcome.add_features(pb::FEATURE_CODES);
    welcome.set_has_recovery_code(claimed.has_recovery_code);
    welcome.set_invited(!peer.name && claimed.invited);
    if (!peer.name) welcome.set_code_owner(claimed.shown);
  }
  if (peer.takes_rulesets) {
    for (const rules::SharedRuleset& ruleset : context.modes.all())
      *welcome.add_modes() = wire::to_wire(*ruleset);
    welcome.set_share_url(context.settings.public_url);
    if (welcome.share_url().empty() && peer.origin.loopback) welcome.set_share_url(context.host.share_url());
  }
  if (peer.takes_moderation) {
    welcome.add_features(pb::FEATURE_MODERATION);
    *welcome.mutable_rights() = rights_message(peer.told_rights);
    welcome.set_motd(context.settings.motd);
  }
  if (peer.takes_seasons) {
    welcome.add_features(pb::FEATURE_SEASONS);
    welcome.mutable_seasons()->Add(context.community.seasons.begin(), context.community.seasons.end());
  }
  if (peer.name) welcome.set_name(peer.name->shown);
  if (place && (peer.takes_rulesets || place->mode() != pb::MODE_OTHER))
    *welcome.mutable_resumable() = *place;
  return message;
}

}  // namespace tenwide::hall

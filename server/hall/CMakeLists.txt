tenwide_library(tenwide_hall
  SOURCES context.cpp code_maker.cpp guess_limits.cpp handshake.cpp
          audience.cpp change_feed.cpp saved_game.cpp table.cpp tables.cpp results.cpp checkpoints.cpp
          leaderboards.cpp profiles.cpp solo_games.cpp bot_player.cpp room.cpp room_matches.cpp
          room_start.cpp room_rules.cpp room_description.cpp set_score.cpp table_result.cpp pairing.cpp
          room_bots.cpp room_chat.cpp lobby.cpp activities.cpp silent_links.cpp hall.cpp hall_peers.cpp hall_requests.cpp
          announcer.cpp drain.cpp moderation.cpp online_list.cpp rights.cpp welcome.cpp room_parking.cpp
          cluster/cluster_node.cpp cluster/directory.cpp cluster/guest_host.cpp cluster/guests.cpp cluster/handover.cpp
          cluster/listing.cpp cluster/node_requests.cpp cluster/places.cpp cluster/relays.cpp cluster/router.cpp
  PUBLIC tenwide_base tenwide_ip tenwide_modes tenwide_wire tenwide_text PRIVATE tenwide_cluster_proto tenwide_replay fmt::fmt)
tenwide_optimise_when_sanitized(tenwide_hall)

#include "tests/client/ui/explore/moderated_world.hpp"

#include "client/ui/screens/acts.hpp"
#include "server/store/access.hpp"
#include "server/store/admin.hpp"
#include "tests/client/ui/explore/set_ups.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::explore {

void appoint(World& world, const std::string& name, bool moderator) {
  test::HallRig& rig = world.dedicated.rig;
  store::set_moderator(rig.folder(), text::parse_name(name).value(), moderator, rig.unix_time());
  rig.hear_of_commands();
  world.moderated = true;
}

void command(World& world, const pb::Moderate& act) {
  test::HallRig& rig = world.dedicated.rig;
  store::moderate(rig.folder(), act, rig.unix_time());
  rig.hear_of_commands();
  world.moderated = true;
}

void undo_moderation(World& world) {
  if (!world.moderated) return;
  test::HallRig& rig = world.dedicated.rig;
  for (const pb::Moderate::Act list : {pb::Moderate::LIST_BANS, pb::Moderate::LIST_ACTS}) {
    const pb::Moderated rows = store::moderate(rig.folder(), test::act_of(list), rig.unix_time()).answer;
    for (const ui::ListRow& row : rows.rows()) {
      for (const ui::Act undo : ui::acts_for(list, row))
        command(world, test::act_of(undo, ui::subject_of(row)));
    }
  }
  command(world, test::act_of(pb::Moderate::CHAT_ON));
  for (const store::NameStanding& moderator : store::moderators(rig.folder(), rig.unix_time()))
    appoint(world, moderator.name, false);
  world.moderated = false;
}

void file_reports(World& world) {
  client::Session& reporter = world.crowd.a_regular().session;
  reporter.report(Crowd::kSoloist, "", "");
  reporter.report(Crowd::kSoloist, world.crowd.first_game(), std::string(200, 'w'));
}

void start_moderating(User& user, pb::Moderate::Act list) {
  start(user, User::online());
  user.wait(300);
  if (user.session() == nullptr || !user.session()->model().welcome) return;
  appoint(user.world, name_of(user), true);
  file_reports(user.world);
  user.wait(100);
  user.operate("title.moderation");
  user.operate("moderation.list/" + std::to_string(list - pb::Moderate::LIST_ONLINE));
  user.wait(2000, [&] {
    const client::Session* session = user.session();
    return session != nullptr && session->model().listed && session->model().listed->act() == list;
  });
}

}  // namespace tenwide::explore

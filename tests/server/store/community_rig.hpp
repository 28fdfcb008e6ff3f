#pragma once

#include <string>
#include <vector>

#include "server/store/access.hpp"
#include "server/store/players.hpp"
#include "tests/server/store/rig.hpp"
#include "tests/support/acts.hpp"

namespace tenwide::store {

/// A store whose time a test sets, with the moderator Mod and the players Ada and Bob.
class CommunityRig : public StoreRig {
 protected:
  using M = pb::Moderate;
  static constexpr std::int64_t kHour = 3'600'000;

  CommunityRig() {
    start();
    for (const char* name : {"Mod", "Ada", "Bob"}) claim(name);
    set_moderator(location, named("Mod"), true, now);
    store->serve_all({});
    notes.clear();
  }

  void start(Retention retention = {}) {
    reopen({.retention = retention,
            .lock_wait_ms = 0,
            .note = [this](std::string_view line) { notes.emplace_back(line); },
            .clock = [this] { return now; }});
  }

  ActResult by_operator(M::Act kind, const std::string& subject = "", const std::string& reason = "",
                        std::int64_t for_ms = 0) {
    return moderate(location, test::act_of(kind, subject, reason, for_ms), now);
  }

  pb::ServerMessage by(std::string_view name, const pb::Moderate& act) {
    return std::get<ActDone>(*store->serve(DoAct{1, act, named(name)})).answer;
  }

  /// The text of the refusal, or nothing.
  std::string by_moderator(M::Act kind, const std::string& subject = "", const std::string& reason = "",
                           std::int64_t for_ms = 0) {
    return outcome_of(by("Mod", test::act_of(kind, subject, reason, for_ms)));
  }

  /// The same.
  std::string report(std::string_view reporter, const std::string& name, const std::string& game_id = "",
                     const std::string& reason = "") {
    FileReport request{.reporter = named(reporter)};
    request.report.set_name(name);
    request.report.set_game_id(game_id);
    request.report.set_reason(reason);
    return outcome_of(std::get<ActDone>(*store->serve(request)).answer);
  }

  pb::Moderated list(M::Act kind, const std::string& filter = "", std::uint32_t offset = 0) {
    pb::Moderate act = test::act_of(kind, filter);
    act.set_offset(offset);
    return by("Mod", act).moderated();
  }

  std::vector<std::string> names_in(M::Act kind, const std::string& filter = "") {
    std::vector<std::string> names;
    for (const pb::Moderated found = list(kind, filter); const pb::Moderated::Row& row : found.rows())
      names.push_back(row.name().empty() ? row.address() : row.name());
    return names;
  }

  std::int64_t now = present_time();
  std::vector<std::string> notes;

 private:
  static std::string outcome_of(const pb::ServerMessage& answer) {
    EXPECT_NE(answer.kind_case(), pb::ServerMessage::KIND_NOT_SET);
    return answer.refusal().text();
  }
};

}  // namespace tenwide::store

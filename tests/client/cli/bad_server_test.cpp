#include <sys/socket.h>

#include "common/rules/ruleset.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/refusal.hpp"
#include "tests/client/cli/loopback.hpp"
#include "tests/client/cli/terminal.hpp"

namespace tenwide::test {
namespace {

std::string welcome_frame() {
  pb::ServerMessage message;
  message.mutable_welcome()->set_protocol_version(wire::kProtocolVersion);
  message.mutable_welcome()->set_rules_revision(1);
  return wire::frame_of(message);
}

/// Runs a command against a server that answers its first bytes with these, and then hangs up.
Finished against(const std::string& bytes, Arguments command) {
  const LoopbackListener server([&](int socket) {
    receive_some(socket);
    send_all(socket, bytes);
    ::shutdown(socket, SHUT_WR);
    while (!receive_some(socket).empty()) {
    }
  });
  command.insert(command.end(), {"--connect", server.address()});
  return Terminal().run(command);
}

TEST(TopMarks, TheyLeaveTheTableInAPipeAsItIs) {
  pb::ServerMessage message;
  message.mutable_top()->set_mode(pb::MODE_VERSUS);
  for (const char* name : {"Ada", "Bob"}) {
    pb::Top::Entry& entry = *message.mutable_top()->add_entries();
    entry.set_name(name);
    entry.set_rank(message.top().entries_size());
  }
  const auto shown = [&] {
    const LoopbackListener server([&](int socket) {
      receive_some(socket);
      send_all(socket, welcome_frame());
      while (!receive_some(socket).empty()) send_all(socket, wire::frame_of(message));
    });
    return Terminal().run({"top", "--mode", "versus", "--plain", "--connect", server.address()});
  };
  const Finished unmarked = shown();
  message.mutable_top()->mutable_entries(0)->set_flagged(true);
  message.mutable_top()->mutable_entries(1)->set_provisional(true);
  const Finished marked = shown();
  EXPECT_EQ(marked.output, unmarked.output);
  EXPECT_THAT(marked, Exits(0, "rank 1, Ada, is flagged"));
  EXPECT_THAT(marked, Exits(0, "rank 2, Bob, is provisional"));
}

TEST(BadServer, WhatIsNotTlsIsNamed) {
  EXPECT_THAT(against("HTTP/1.1 400 Bad Request\r\n\r\n", {"top"}), Exits(1, "not a Tenwide server"));
}

TEST(BadServer, NonsenseEndsTheCommandWithTheReason) {
  pb::ServerMessage top;
  top.mutable_top()->mutable_mode_id()->set_key("\x1b");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\x03\xff\xff\xff", "bytes that are not a message"},
      {"\xff\xff\xff\xff\x0f", "a frame over the limit"},
      {welcome_frame() + welcome_frame(), "out of turn"},
      {welcome_frame() + wire::frame_of(top), "an impossible value"},
      {welcome_frame() + "\x20half", "was lost"},
      {wire::frame_of(wire::fatal_refusal(pb::Refusal::SERVER_FULL, "full\x1b[2J")), "full\uFFFD[2J"}};
  for (const auto& [bytes, message] : cases) {
    const Finished finished = against(bytes, {"top", "--plain"});
    EXPECT_THAT(finished, Exits(1, message));
    EXPECT_EQ(finished.output, "");
  }
}

}  // namespace
}  // namespace tenwide::test

#include "tests/server/cluster/cluster_rig.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>

namespace tenwide::test {

void ClusterRig::TearDown() {
  for (const std::optional<ServerProcess>& node : nodes) {
    if (!node) continue;
    const std::string log = node->errors();
    EXPECT_THAT(log, Not(testing::ContainsRegex("internal error|Sanitizer|runtime error")));
    if (HasFailure()) std::fputs(log.c_str(), stderr);
  }
}

void ClusterRig::start_nodes(std::size_t count, const std::string& limits) {
  folder.write("node.toml", "[limits]\n" + limits + "\n");
  nodes.resize(count);
  for (std::size_t index = 0; index < count; ++index) start_node(index);
  for (const std::optional<ServerProcess>& node : nodes) {
    const auto knows_all = [&] {
      return metric(node->port(), "tenwide_cluster_nodes") == static_cast<double>(count);
    };
    if (!eventually(knows_all)) throw std::runtime_error("the nodes did not find each other");
  }
}

void ClusterRig::start_node(std::size_t index) {
  nodes.at(index).emplace(folder / "unused", Arguments{"--database", url, "--config", folder / "node.toml"},
                          shared_port);
}

void ClusterRig::share_one_port() {
  // It does not listen, so it gets no connections, and keeps the port from other tests.
  port_holder_ = FileDescriptor(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  const int on = 1;
  if (::bind(port_holder_.get(), generic, size) != 0 ||
      ::getsockname(port_holder_.get(), generic, &size) != 0 ||
      ::setsockopt(port_holder_.get(), SOL_SOCKET, SO_REUSEPORT, &on, sizeof on) != 0) {
    throw std::runtime_error("cannot reserve a port");
  }
  shared_port = ntohs(address.sin_port);
}

std::string ClusterRig::address_of(std::size_t index) const {
  constexpr std::string_view kBefore = "other nodes reach at ";
  std::string log;
  eventually([&] { return (log = nodes.at(index)->errors()).find(kBefore) != std::string::npos; });
  const std::size_t start = log.find(kBefore) + kBefore.size();
  return log.substr(start, log.find(';', start) - start);
}

void ClusterRig::kill(std::size_t index) {
  nodes.at(index)->signal(SIGKILL);
  ASSERT_EQ(nodes.at(index)->wait(), 128 + SIGKILL) << nodes.at(index)->errors();
}

RawClient ClusterRig::player(std::size_t index, std::string_view name, const SocketOptions& options) {
  RawClient client(nodes.at(index)->port(), options);
  client.hello(name);
  return client;
}

RawClient ClusterRig::modern_player(std::size_t index, std::string_view name) {
  RawClient client(nodes.at(index)->port());
  ask(client, pb::ServerMessage::kWelcome, [&](pb::ClientMessage& message) {
    message = hello_message(name);
    for (int feature = 1; feature <= pb::Feature_MAX; ++feature)
      message.mutable_hello()->add_features(static_cast<pb::Feature>(feature));
  });
  return client;
}

Arguments ClusterRig::command_line(Arguments words) const {
  words.insert(words.begin(), {program("tenwide-server"), "--database", url});
  return words;
}

pb::ClientMessage play_request(pb::Mode mode) {
  pb::ClientMessage message;
  message.mutable_play()->set_mode(mode);
  return message;
}

pb::ClientMessage join_request(std::string_view room, bool ready, bool watch) {
  pb::ClientMessage message;
  message.mutable_join_room()->set_name(std::string(room));
  message.mutable_join_room()->set_ready(ready);
  message.mutable_join_room()->set_watch(watch);
  return message;
}

pb::Refusal::Code refusal_of(RawClient& client, const pb::ClientMessage& request) {
  client.send(request);
  return client.await(pb::ServerMessage::kRefusal).refusal().code();
}

pb::Room create_room(RawClient& client, std::string_view name, bool by_code, std::uint32_t capacity) {
  ask(client, pb::ServerMessage::kJoined, [&](pb::ClientMessage& message) {
    pb::CreateRoom& create = *message.mutable_create_room();
    create.set_name(std::string(name));
    create.set_mode(pb::MODE_VERSUS);
    create.set_capacity(capacity);
    create.set_by_code(by_code);
  });
  return client.await(pb::ServerMessage::kRoom).room();
}

pb::Room join_room(RawClient& client, std::string_view room, bool ready, bool watch) {
  client.send(join_request(room, ready, watch));
  client.await(pb::ServerMessage::kJoined);
  return client.await(pb::ServerMessage::kRoom).room();
}

pb::Table resume(RawClient& client, const std::string& game_id) {
  return ask(client, pb::ServerMessage::kTable,
             [&](auto& message) { message.mutable_resume()->set_game_id(game_id); })
      .table();
}

void set_ready(RawClient& client) {
  pb::ClientMessage message;
  message.mutable_ready()->set_ready(true);
  client.send(message);
}

std::vector<std::string> top_names(RawClient& client, pb::Mode mode) {
  const pb::Top top = ask(client, pb::ServerMessage::kTop, [&](auto& message) {
                        message.mutable_top()->set_mode(mode);
                      }).top();
  std::vector<std::string> names;
  for (const pb::Top::Entry& entry : top.entries()) names.push_back(entry.name());
  return names;
}

}  // namespace tenwide::test

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <set>

#include "client/native/identities.hpp"
#include "client/native/known_servers.hpp"
#include "tests/support/temp_folder.hpp"

namespace tenwide::client {
namespace {

/// Operators who renew, move and take over addresses, and one player with two machines who visits them.
class Wanderings {
 public:
  /// A `careless` player answers every question at random, and may well give secrets away.
  Wanderings(unsigned seed, bool careless) : random_(seed), careless_(careless) {
    for (int owner = 0; owner < kOwners; ++owner) {
      const std::string certificate = new_certificate(owner);
      // Two ports share a certificate. Those of the first owner are one server.
      for (const int database : {2 * owner, owner == 0 ? 0 : 2 * owner + 1})
        ports_.push_back({owner, database, new_address(), certificate});
    }
  }

  void step() {
    Machine& machine = machines_[pick(machines_.size())];
    Port& port = ports_[pick(ports_.size())];
    switch (pick(12)) {
      case 0:
      case 1: renew(port); break;
      case 2: port.address = new_address(); break;
      case 3: swap_addresses(port, ports_[pick(ports_.size())]); break;
      case 4: export_from(machine, port); break;
      case 5: import_into(machine); break;
      case 6: machine.identities.forget_address(port.address); break;
      default: play(machine, port, *text::parse_name(pick(3) == 0 ? "Bob" : "Ada"));
    }
    const std::set<std::string> now = secrets_in(machine.file);
    EXPECT_TRUE(std::ranges::includes(now, machine.held)) << "a secret has gone";
    machine.held = now;
  }

  int second_choices = 0;
  int moves_confirmed = 0;

 private:
  static constexpr int kOwners = 3;

  struct Port {
    int owner;
    int database;
    wire::Address address;
    std::string certificate;
  };

  struct Machine {
    std::filesystem::path file;
    Identities identities{file};
    std::set<std::string> held;
  };

  std::size_t pick(std::size_t count) { return random_() % count; }
  wire::Address new_address() { return {pick(4) == 0 ? "localhost" : "example.org", ++last_port_}; }

  std::string new_certificate(int owner) {
    std::string certificate = std::to_string(certificate_owners_.size());
    certificate.resize(64, 'f');
    certificate_owners_[certificate] = owner;
    if (pick(2) == 0) signed_.insert(certificate);
    return certificate;
  }

  static IdentityFile contents_of(const std::filesystem::path& file) {
    return std::filesystem::exists(file) ? IdentityFile::read(file) : IdentityFile();
  }

  static std::set<std::string> secrets_in(const std::filesystem::path& file) {
    std::set<std::string> secrets;
    for (const KnownServer& entry : contents_of(file).servers) {
      for (const KeptName& kept : entry.names) secrets.insert(kept.secret);
    }
    return secrets;
  }

  void renew(Port& port) {
    const std::string certificate = new_certificate(port.owner);
    const bool all_ports = pick(3) > 0;
    for (Port& other : ports_) {
      if (&other == &port || (all_ports && other.owner == port.owner)) other.certificate = certificate;
    }
  }

  void swap_addresses(Port& one, Port& other) {
    std::swap(one.address, other.address);
    contested_.insert({one.address.port, other.address.port});
  }

  void export_from(Machine& machine, const Port& port) {
    const auto text =
        machine.identities.export_text(pick(3) == 0 ? text::parse_name("Ada") : std::nullopt,
                                       pick(3) == 0 ? std::optional(port.address) : std::nullopt);
    if (text) exports_.push_back(home_.write("export-" + std::to_string(exports_.size()), *text));
  }

  void import_into(Machine& machine) {
    if (exports_.empty()) return;
    const std::filesystem::path& exported = exports_[pick(exports_.size())];
    const IdentityFile before = contents_of(machine.file);
    machine.identities.import_from(exported);
    const IdentityFile after = contents_of(machine.file);
    for (const KnownServer& entry : before.servers) {
      for (const std::string& place : entry.places) EXPECT_EQ(pin_at(after, place), pin_at(before, place));
    }
    EXPECT_TRUE(std::ranges::includes(secrets_in(machine.file), secrets_in(exported)));
  }

  /// Connects as a client does, and returns whether the name was granted.
  bool connect(Machine& machine, const Port& port, const ContactedServer& server, const text::Name& name) {
    Credentials met = machine.identities.credentials_for(server, name);
    if (met.certificate_changed) {
      EXPECT_EQ(met.secret, "");
      const bool same = certificate_owners_.at(pin_at(contents_of(machine.file), server.place)) == port.owner;
      if (careless_ ? pick(2) == 0 : same) {
        machine.identities.accept_certificate(port.address, port.certificate);
      } else {
        machine.identities.forget_address(port.address);
      }
      met = machine.identities.credentials_for(server, name);
    }
    EXPECT_FALSE(met.certificate_changed);
    met.other_secrets.insert(met.other_secrets.begin(), met.secret);
    for (const std::string& secret : met.other_secrets) {
      const int made_for = secret_owners_.try_emplace(secret, port.owner).first->second;
      EXPECT_TRUE(careless_ || made_for == port.owner) << "a secret is offered to a stranger";
    }
    const std::string& claim = claims_.try_emplace({port.database, name.key}, met.secret).first->second;
    if (std::ranges::count(met.other_secrets, claim) == 0) return false;
    if (claim != met.secret) {
      ++second_choices;
      machine.identities.prefer(server, name, claim);
      EXPECT_EQ(machine.identities.credentials_for(server, name).secret, claim);
    }
    return true;
  }

  void play(Machine& machine, const Port& port, const text::Name& name) {
    // An authority vouches for whoever has an address now, and nothing can tell that from a renewal.
    const ContactedServer server{
        place_of(port.address), port.certificate,
        signed_.contains(port.certificate) && !contested_.contains(port.address.port)};
    IdentityFile before = contents_of(machine.file);
    const bool all_new = std::ranges::none_of(before.servers, [&](const KnownServer& entry) {
      return entry.fingerprint == port.certificate || entry.places.contains(server.place) ||
             entry.unconfirmed_places.contains(server.place);
    });
    const auto claim = claims_.find({port.database, name.key});
    const bool claimed = claim != claims_.end();
    const bool worked_here =
        claimed && server.system_trusts &&
        std::ranges::any_of(entries_for(before, server.place),
                            [&](const KnownServer* entry) { return entry->holds({name, claim->second}); });

    const bool granted = connect(machine, port, server, name);
    EXPECT_FALSE(all_new && claimed && granted) << "an unknown server was sent an old secret";
    EXPECT_TRUE(granted || !worked_here) << "a renewal has cost a name";
    if (granted || !machine.held.contains(claim->second)) return;

    for (const IdentitySummary& other : machine.identities.other_servers(server.place, name)) {
      if (careless_ || certificate_owners_.at(other.fingerprint) == port.owner)
        machine.identities.same_server_as({server.place}, other);
    }
    ++moves_confirmed;
    EXPECT_TRUE(connect(machine, port, server, name)) << "a secret is stranded";
  }

  std::mt19937 random_;
  bool careless_;
  test::TempFolder home_;
  std::array<Machine, 2> machines_{Machine{home_ / "desktop"}, Machine{home_ / "laptop"}};
  std::vector<Port> ports_;
  std::uint16_t last_port_ = 1000;
  std::set<std::uint16_t> contested_;
  std::map<std::string, int> certificate_owners_;
  std::set<std::string> signed_;
  std::map<std::string, int> secret_owners_;
  std::map<std::pair<int, std::string>, std::string> claims_;
  std::vector<std::filesystem::path> exports_;
};

/// For longer, with other seeds: --gtest_repeat=N --gtest_shuffle
TEST(Secrets, NoneIsLostStrandedOrOfferedToAStranger) {
  constexpr unsigned kRuns = 4;
  const auto first = GTEST_FLAG_GET(shuffle) ? kRuns * testing::UnitTest::GetInstance()->random_seed() : 0U;
  int second_choices = 0;
  int moves_confirmed = 0;
  for (unsigned seed = first; seed < first + kRuns; ++seed) {
    Wanderings world(seed, seed % 4 == 3);
    for (int step = 0; step < 100; ++step) {
      world.step();
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", step " << step;
    }
    second_choices += world.second_choices;
    moves_confirmed += world.moves_confirmed;
  }
  EXPECT_GT(second_choices, 0);
  EXPECT_GT(moves_confirmed, 0);
}

}  // namespace
}  // namespace tenwide::client

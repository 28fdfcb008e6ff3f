#include "server/store/roster.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "common/wire/frame.hpp"
#include "proto/cluster.pb.h"
#include "server/store/location.hpp"
#include "server/store/postgres/shared_schema.hpp"

namespace tenwide::store {

class Roster::Impl {
 public:
  explicit Impl(const std::string& url) {
    make_database(url);
    database = open_shared(url, SharedDatabase::Use::Node);
    id = translate_errors(*database, [&] { return *database->number("SELECT nextval('node_ids')"); });
  }
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  ~Impl() {
    if (!thread_.joinable()) return;
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  NodesSeen join(const std::string& address, const std::string& listen, std::int64_t lease_ms,
                 Deliver deliver) {
    address_ = address;
    listen_ = listen;
    lease_ms_ = lease_ms;
    // Whoever had this address before is certainly gone.
    database->run(
        "UPDATE nodes SET lease_until = least(lease_until, now()), stopped = TRUE WHERE address = ?",
        address);
    NodesSeen seen = exchange({});
    thread_ = std::thread([this, deliver = std::move(deliver)] { run(deliver); });
    return seen;
  }

  void beat(Heartbeat heartbeat) {
    {
      const std::lock_guard lock(mutex_);
      if (next_ && !heartbeat.listing) heartbeat.listing = std::move(next_->listing);
      next_ = std::move(heartbeat);
    }
    wake_.notify_one();
  }

  std::unique_ptr<SharedDatabase> database;
  NodeId id = 0;

 private:
  void run(const Deliver& deliver) {
    for (bool last = false; !last;) {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return stopping_ || next_; });
      last = stopping_;
      const Heartbeat heartbeat = std::exchange(next_, {}).value_or(Heartbeat{});
      lock.unlock();
      try {
        if (last) {
          database->run("UPDATE nodes SET lease_until = now(), stopped = TRUE WHERE id = ?", id);
        } else {
          deliver(exchange(heartbeat));
        }
      } catch (const DatabaseError&) {
        // The store reports a database that is failing, and the next heartbeat tries again.
        continue;
      }
    }
  }

  NodesSeen exchange(const Heartbeat& heartbeat) {
    // All of these go together, as one transaction. A lease that a crash of the database loses is renewed
    // anyway.
    static_cast<void>(database->query("SELECT set_config('synchronous_commit', 'off', TRUE)"));
    if (heartbeat.listing) {
      static_cast<void>(
          database->query("INSERT INTO listings VALUES (?, ?, ?) ON CONFLICT (node) DO UPDATE"
                          " SET version = excluded.version, listing = excluded.listing",
                          id, ++listing_version_, Blob{*heartbeat.listing}));
    }
    static_cast<void>(database->query(
        "INSERT INTO nodes VALUES (?1, ?2, ?3, ?4 * interval '1 ms', now() + ?4 * interval '1 ms', FALSE,"
        " ?5) ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until, stopped = FALSE,"
        " status = excluded.status",
        id, address_, listen_, lease_ms_, Blob{heartbeat.status}));
    for (const Epoch epoch : heard_)
      static_cast<void>(database->query("UPDATE revoked_epochs SET node = NULL WHERE epoch = ?", epoch));
    const Rows revoked = database->query("SELECT epoch FROM revoked_epochs WHERE node = ?", id);
    NodesSeen seen{.others = others(), .revoked = first_column(revoked)};
    heard_ = seen.revoked;
    return seen;
  }

  /// Each with its listing, if that is new.
  std::vector<NodesSeen::Other> others() {
    Rows nodes = database->query(
        "SELECT id, address, listen, status, version, lease_until > now() FROM nodes"
        " LEFT JOIN listings ON node = id WHERE id != ? AND lease_until > now() - lease AND NOT stopped"
        " ORDER BY id",
        id);
    std::vector<NodesSeen::Other> found;
    std::map<std::size_t, Rows> listings;
    std::map<NodeId, std::int64_t> versions;
    while (nodes.next()) {
      const NodeId other = nodes.integer(0);
      if (!nodes.flag(5)) {
        cut_off(other);
        continue;
      }
      versions[other] = nodes.integer(4);
      if (versions[other] != versions_read_[other])
        listings.emplace(found.size(), database->query("SELECT listing FROM listings WHERE node = ?", other));
      found.push_back({{other, nodes.bytes(1)}, nodes.bytes(2), {nodes.bytes(3)}});
    }
    for (auto& [at, row] : listings) found[at].heartbeat.listing = row.next() ? row.bytes(0) : "";
    versions_read_ = std::move(versions);
    return found;
  }

  /// A node that froze half way through sending holds its locks, and PostgreSQL has no timeout for that.
  void cut_off(NodeId node) {
    database->run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'tenwide node ' || ?"
        " AND datname = current_database() AND usename = current_user AND xact_start IS NOT NULL",
        node);
  }

  std::string address_;
  std::string listen_;
  std::int64_t lease_ms_ = 0;
  std::int64_t listing_version_ = 0;
  std::map<NodeId, std::int64_t> versions_read_;
  std::vector<Epoch> heard_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Heartbeat> next_;
  bool stopping_ = false;
  std::thread thread_;
};

Roster::Roster(const std::string& url) : impl_(std::make_unique<Impl>(url)) {}

Roster::~Roster() = default;

std::string Roster::own_address() {
  return translate_errors(*impl_->database, [&] { return impl_->database->own_address(); });
}

std::string Roster::certificate(const std::string& purpose, const std::string& offer) {
  Database& database = *impl_->database;
  return translate_errors(database, [&] {
    Rows kept = database.query(
        "INSERT INTO certificates VALUES (?, ?) ON CONFLICT (purpose) DO UPDATE SET pem = certificates.pem"
        " RETURNING pem",
        purpose, offer);
    return kept.next() ? kept.bytes(0) : "";
  });
}

NodesSeen Roster::join(const std::string& address, const std::string& listen, std::int64_t lease_ms,
                       Deliver deliver) {
  return translate_errors(*impl_->database,
                          [&] { return impl_->join(address, listen, lease_ms, std::move(deliver)); });
}

NodeId Roster::id() const {
  return impl_->id;
}

void Roster::beat(Heartbeat heartbeat) {
  impl_->beat(std::move(heartbeat));
}

std::vector<NodeRow> live_nodes(const std::string& url) {
  const auto database = open_shared(url, SharedDatabase::Use::Command);
  return translate_errors(*database, [&] {
    std::vector<NodeRow> nodes;
    for (Rows rows = database->query("SELECT id, address, listen, status FROM live_nodes ORDER BY id");
         rows.next();) {
      pb::NodeStatus status;
      if (!wire::parse(status, rows.bytes(3))) status.Clear();
      nodes.push_back({{rows.integer(0), rows.bytes(1)}, rows.bytes(2), status.draining(), status.online()});
    }
    return nodes;
  });
}

std::string address_towards(const std::string& url) {
  SharedDatabase database(url, SharedDatabase::Use::Command);
  return translate_errors(database, [&] { return database.own_address(); });
}

}  // namespace tenwide::store

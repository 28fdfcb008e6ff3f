#include "server/app/embedded.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <system_error>
#include <thread>

#include "common/files/files.hpp"
#include "server/app/server.hpp"
#include "server/store/error.hpp"

namespace tenwide::app {
namespace {

Config embedded_config(const std::filesystem::path& folder) {
  Config config{.listen = {"127.0.0.1", 0},
                .data = folder,
                .name = "This computer",
                .log_level = net::LogLevel::Off,
                .tls = false,
                .site = net::AccessScope::Nowhere,
                .metrics = net::AccessScope::Nowhere};
  config.sockets.connections = 256;
  // A player's own top 8 is one request for each name that they have had.
  config.hall.requests_per_second = config.hall.request_burst = 2000;
  config.hall.trusts_other_names = true;
  return config;
}

/// Removed with all it holds.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = std::filesystem::temp_directory_path() / "tenwide-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "cannot make a temporary folder");
    }
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace

class EmbeddedServer::Impl {
 public:
  explicit Impl(const std::filesystem::path& folder) {
    try {
      server.emplace(embedded_config(folder));
    } catch (const store::StoreError& fault) {
      warning = fault.fault() == store::StoreFault::InUse ? "another window is using the leaderboard"
                                                          : fault.what();
      server.emplace(embedded_config(scratch_.emplace().path()));
    }
    thread_ = std::thread([this] {
      if (server->run()) return;
      std::fprintf(stderr, "tenwide: %s\n",
                   server->fault().value_or("some games could not be stored").c_str());
    });
  }
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() {
    server->stop();
    thread_.join();
    server.reset();
  }

  std::optional<Server> server;
  std::string warning;

 private:
  std::optional<ScratchFolder> scratch_;
  std::thread thread_;
};

EmbeddedServer::EmbeddedServer(const std::filesystem::path& folder) : impl_(std::make_unique<Impl>(folder)) {}

EmbeddedServer::~EmbeddedServer() = default;

std::filesystem::path EmbeddedServer::default_folder() {
  return files::data_folder() / "local";
}

std::uint16_t EmbeddedServer::port() const {
  return impl_->server->address().port;
}

const std::string& EmbeddedServer::warning() const {
  return impl_->warning;
}

}  // namespace tenwide::app

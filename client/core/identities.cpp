#include "client/core/identities.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/rand.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>

#include "client/core/identity_book.hpp"
#include "common/files/files.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"

namespace tenwide::client {
namespace {

namespace fs = std::filesystem;

constexpr int kSecretBytes = 32;
constexpr std::string_view kThisMachine = "localhost";

/// Keeps other processes off an identity file. Where no lock can be made, nothing can be written either.
class FileLock {
 public:
  explicit FileLock(const fs::path& file) {
    std::error_code unwritable;
    fs::create_directories(file.parent_path(), unwritable);
    descriptor_ = ::open((file.string() + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    while (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

 private:
  int descriptor_ = -1;
};

/// A book whose file could not be written, and why.
struct UnsavedBook {
  IdentityBook book;
  std::string cause;
};

// Not local to a function, so that they outlast the threads that are waited for as the program exits.
std::mutex books_mutex;
std::map<fs::path, UnsavedBook> unsaved_books;

IdentityBook load_book(const fs::path& file) {
  if (const auto unsaved = unsaved_books.find(file); unsaved != unsaved_books.end())
    return unsaved->second.book;
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return {};
  // A copy made by hand may have been left open to others.
  const fs::perms others = fs::perms::group_all | fs::perms::others_all;
  if ((fs::status(file, error).permissions() & others) != fs::perms::none) {
    fs::permissions(file, others, fs::perm_options::remove, error);
  }
  return IdentityBook::read(file);
}

IdentityBook view_book(const fs::path& file) {
  const std::scoped_lock guard(books_mutex);
  return load_book(file);
}

/// Returns why the changed book could not be written, or "".
std::string edit_book(const fs::path& file, const std::function<void(IdentityBook&)>& edit) {
  const std::scoped_lock guard(books_mutex);
  const FileLock lock(file);
  const IdentityBook before = load_book(file);
  IdentityBook book = before;
  edit(book);
  if (const auto unsaved = unsaved_books.find(file); unsaved != unsaved_books.end()) {
    unsaved->second.book = book;
    return unsaved->second.cause;
  }
  try {
    if (book != before) files::replace_atomically(file, book.text(), files::Readers::OwnerOnly);
    return "";
  } catch (const files::FileError& error) {
    unsaved_books[file] = {book, error.what()};
    return error.what();
  }
}

std::string fresh_secret() {
  std::string secret(kSecretBytes, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(secret.data()), kSecretBytes) != 1) {
    throw std::runtime_error("the system has no random numbers to make a secret from");
  }
  return secret;
}

/// Settles which server has shown `fingerprint` at `place`. A certificate that is known says more than a
/// place.
KnownServer& settle_server(IdentityBook& book, const std::string& place, const std::string& fingerprint) {
  KnownServer* const here = book.at_place(place);
  KnownServer* server = book.with_certificate(fingerprint);
  if (server == nullptr) server = here != nullptr ? here : &book.servers.emplace_back();
  if (server != here) {
    if (here != nullptr) std::erase(here->places, place);
    server->places.push_back(place);
  }
  if (!fingerprint.empty()) server->fingerprint = fingerprint;
  return *server;
}

bool on_this_machine(std::string_view place) {
  return place == kEmbeddedPlace || place.starts_with(fmt::format("{}:", kThisMachine));
}

void merge_server(IdentityBook& book, KnownServer incoming, Imported& tally) {
  // On the machine that it came from, localhost was something else.
  if (!incoming.fingerprint.empty()) std::erase_if(incoming.places, on_this_machine);
  KnownServer* server = book.with_certificate(incoming.fingerprint);
  for (const std::string& place : incoming.places) {
    if (server == nullptr) server = book.at_place(place);
  }
  if (server == nullptr) server = &book.servers.emplace_back();
  if (!incoming.fingerprint.empty()) server->fingerprint = incoming.fingerprint;
  for (const std::string& place : incoming.places) {
    if (book.at_place(place) == nullptr) server->places.push_back(place);
  }
  for (const KeptName& name : incoming.names) {
    if (KeptName* const kept = server->find(name.name); kept == nullptr) {
      server->names.push_back(name);
      ++tally.added;
    } else if (kept->secret != name.secret) {
      *kept = name;
      ++tally.replaced;
    }
  }
}

fs::path unused_backup_of(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path backup = fmt::format("{}.before-import-{}", file.string(), number);
    if (std::error_code error; !fs::exists(backup, error)) return backup;
  }
}

}  // namespace

fs::path default_identities_file() {
  return files::config_folder() / "identities";
}

std::string place_of(const wire::Address& address) {
  const bool loopback = address.host == "127.0.0.1" || address.host == "::1";
  return wire::Address{loopback ? std::string(kThisMachine) : address.host, address.port}.to_string();
}

std::string plain_place_of(const wire::Address& address) {
  const std::string place = place_of(address);
  return on_this_machine(place) ? place : "plain " + place;
}

std::optional<std::string> parse_fingerprint(std::string_view typed) {
  constexpr std::size_t kDigestBytes = 32;
  std::string digits = text::trimmed(typed);
  std::erase(digits, ':');
  const auto digest = text::from_hex(digits);
  if (!digest || digest->size() != kDigestBytes) return std::nullopt;
  return text::to_hex(*digest);
}

Recognition Identities::recognise(const Encounter& server, const std::optional<text::Name>& name) {
  Recognition recognition;
  recognition.warning = edit_book(file_, [&](IdentityBook& book) {
    const KnownServer* const here = book.at_place(server.place);
    recognition.certificate_changed = here != nullptr && !here->fingerprint.empty() && !server.vouched &&
                                      !server.fingerprint.empty() && here->fingerprint != server.fingerprint;
    if (recognition.certificate_changed || (server.fingerprint.empty() && !name)) return;
    KnownServer& known = settle_server(book, server.place, server.fingerprint);
    if (!name) return;
    if (known.find(*name) == nullptr) known.names.push_back({*name, fresh_secret()});
    recognition.secret = known.find(*name)->secret;
  });
  return recognition;
}

Revised Identities::accept_certificate(const wire::Address& address, std::string_view fingerprint) {
  Revised revised;
  revised.warning = edit_book(file_, [&](IdentityBook& book) {
    revised.known = book.at_place(place_of(address)) != nullptr;
    settle_server(book, place_of(address), std::string(fingerprint));
  });
  return revised;
}

Revised Identities::forget_address(const wire::Address& address) {
  Revised revised;
  revised.warning = edit_book(file_, [&](IdentityBook& book) {
    KnownServer* const server = book.at_place(place_of(address));
    revised.known = server != nullptr;
    if (revised.known) std::erase(server->places, place_of(address));
  });
  return revised;
}

std::vector<IdentitySummary> Identities::list() const {
  std::vector<IdentitySummary> summaries;
  for (const KnownServer& server : view_book(file_).servers) {
    for (const KeptName& kept : server.names)
      summaries.push_back({kept.name.shown, server.places, server.fingerprint});
  }
  return summaries;
}

std::optional<std::string> Identities::export_text(const std::optional<text::Name>& name,
                                                   const std::optional<wire::Address>& address) const {
  IdentityBook book = view_book(file_);
  for (KnownServer& server : book.servers) {
    const bool wanted =
        !address || server.is_at(place_of(*address)) || server.is_at(plain_place_of(*address));
    std::erase_if(server.names,
                  [&](const KeptName& kept) { return !wanted || (name && kept.name.key != name->key); });
  }
  std::erase_if(book.servers, [](const KnownServer& server) { return server.names.empty(); });
  if (book.servers.empty()) return std::nullopt;
  return book.text();
}

Imported Identities::import_from(const fs::path& exported) {
  const IdentityBook incoming = IdentityBook::read(exported);
  if (std::ranges::all_of(incoming.servers, [](const KnownServer& server) { return server.names.empty(); })) {
    throw files::FileError(fmt::format("{} has no names in it", text::printable(exported.string(), 400)));
  }
  Imported tally;
  const std::string unsaved = edit_book(file_, [&](IdentityBook& book) {
    const std::string before = book.text();
    for (const KnownServer& server : incoming.servers) merge_server(book, server, tally);
    if (tally.replaced == 0) return;
    tally.backup = unused_backup_of(file_);
    files::replace_atomically(tally.backup, before, files::Readers::OwnerOnly);
  });
  if (!unsaved.empty()) throw files::FileError(unsaved);
  return tally;
}

}  // namespace tenwide::client

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct ssl_ctx_st;
struct ssl_st;

namespace tenwide::net {

struct Pem {
  std::string text;
  std::string source;  ///< For messages.
};

/// Throws files::FileError.
Pem read_pem(const std::filesystem::path& file);

/// A certificate and its key. Sessions that began with one outlive it safely.
class TlsIdentity {
 public:
  /// One text may hold both. Throws std::runtime_error, naming the source and the cause.
  TlsIdentity(const Pem& chain, const Pem& key);
  TlsIdentity(const std::filesystem::path& chain, const std::filesystem::path& key)
      : TlsIdentity(read_pem(chain), read_pem(key)) {}

  /// SHA-256 of the certificate's DER, in lower-case hexadecimal.
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }
  /// The first host name that the certificate is for, leaving out wildcards. Empty if there is none.
  [[nodiscard]] std::string host_name() const;
  /// When the certificate runs out, in milliseconds since 1970.
  [[nodiscard]] std::int64_t expires_at() const;

 private:
  friend class TlsSession;

  std::shared_ptr<ssl_ctx_st> context_;
  std::string fingerprint_;
};

/// The server's side of one TLS connection. It does no I/O, and holds no buffer between records: that is
/// why it is not Asio's ssl::stream, which keeps over 50 KiB of them for each connection.
class TlsSession {
 public:
  enum class State : std::uint8_t { Open, Closed, Failed };

  /// Where OpenSSL reads and writes during one call.
  struct BioBuffers {
    std::string_view arrived;
    std::string* ciphertext = nullptr;
  };

  explicit TlsSession(const TlsIdentity& identity);
  TlsSession(const TlsSession&) = delete;
  TlsSession& operator=(const TlsSession&) = delete;
  ~TlsSession();

  [[nodiscard]] bool established() const;

  /// Each appends the bytes that must be sent to `ciphertext`.
  State decrypt(std::string_view arrived, std::string& plaintext, std::string& ciphertext);
  /// Returns false, sending nothing, until the handshake is done.
  bool encrypt(std::string_view plaintext, std::string& ciphertext);
  void close(std::string& ciphertext);

 private:
  ssl_st* ssl_;
  BioBuffers buffers_;
  bool failed_ = false;
};

}  // namespace tenwide::net

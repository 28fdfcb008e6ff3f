#include "server/net/tls.hpp"

#include <array>
#include <ctime>

#include "common/files/files.hpp"
#include "common/text/format.hpp"
#include "common/text/unicode.hpp"
#include "server/net/openssl.hpp"

namespace tenwide::net {
namespace {

/// The cheapest first, as browsers have them.
constexpr const char* kTls13Suites =
    "TLS_AES_128_GCM_SHA256:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_256_GCM_SHA384";

Owned<BIO> bio_of(const Pem& pem) {
  Owned<BIO> bio(BIO_new(BIO_s_mem()));
  require(bio && BIO_write(bio.get(), pem.text.data(), static_cast<int>(pem.text.size())) >= 0,
          "cannot read " + pem.source);
  return bio;
}

/// Left to itself, OpenSSL would ask for one on the terminal.
int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*context*/) {
  return -1;
}

void use_chain(SSL_CTX* context, const Pem& text) {
  const Owned<BIO> pem = bio_of(text);
  const auto next = [&] {
    return Owned<X509>(PEM_read_bio_X509(pem.get(), nullptr, no_passphrase, nullptr));
  };
  const Owned<X509> own = next();
  require(own && SSL_CTX_use_certificate(context, own.get()) == 1,
          text.source + " holds no usable PEM certificate");
  while (const Owned<X509> issuer = next()) {
    require(SSL_CTX_add1_chain_cert(context, issuer.get()) == 1, text.source + " holds an unusable chain");
  }
  require(ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE,
          text.source + " holds a damaged chain");
  ERR_clear_error();
}

void use_key(SSL_CTX* context, const Pem& text) {
  const Owned<EVP_PKEY> key(PEM_read_bio_PrivateKey(bio_of(text).get(), nullptr, no_passphrase, nullptr));
  require(key != nullptr, text.source + " holds no PEM private key without a passphrase");
  require(SSL_CTX_use_PrivateKey(context, key.get()) == 1 && SSL_CTX_check_private_key(context) == 1,
          text.source + " is not the certificate's key");
}

/// P-384 would let a peer choose a handshake that costs five times as much. The first list needs OpenSSL 3.5.
bool use_quick_groups(SSL_CTX* context) {
  if (SSL_CTX_set1_groups_list(context, "X25519MLKEM768:X25519:P-256") == 1) return true;
  ERR_clear_error();
  return SSL_CTX_set1_groups_list(context, "X25519:P-256") == 1;
}

std::string fingerprint_of(const X509* certificate) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  require(X509_digest(certificate, EVP_sha256(), digest.data(), &size) == 1, "cannot hash the certificate");
  return text::to_hex({reinterpret_cast<const char*>(digest.data()), size});
}

TlsSession::BioBuffers& buffers_of(BIO* bio) {
  return *static_cast<TlsSession::BioBuffers*>(BIO_get_data(bio));
}

const BIO_METHOD* bio_method() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* const made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "buffers");
    BIO_meth_set_read_ex(made, [](BIO* bio, char* into, std::size_t most, std::size_t* count) {
      std::string_view& arrived = buffers_of(bio).arrived;
      *count = arrived.copy(into, most);
      arrived.remove_prefix(*count);
      BIO_clear_retry_flags(bio);
      if (*count == 0) BIO_set_retry_read(bio);
      return *count > 0 ? 1 : 0;
    });
    BIO_meth_set_write_ex(made, [](BIO* bio, const char* bytes, std::size_t size, std::size_t* count) {
      buffers_of(bio).ciphertext->append(bytes, size);
      *count = size;
      return 1;
    });
    BIO_meth_set_ctrl(made,
                      [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return made;
  }();
  return method;
}

}  // namespace

Pem read_pem(const std::filesystem::path& file) {
  constexpr std::size_t kLargestFile = std::size_t{1} << 20;
  return {files::read_text(file, kLargestFile), file.string()};
}

TlsIdentity::TlsIdentity(const Pem& chain, const Pem& key)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
  SSL_CTX* const context = context_.get();
  require(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) == 1 &&
              SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20") == 1 &&
              SSL_CTX_set_ciphersuites(context, kTls13Suites) == 1 && use_quick_groups(context),
          "cannot set up TLS");
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_CIPHER_SERVER_PREFERENCE |
                                   SSL_OP_PRIORITIZE_CHACHA);
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  use_chain(context, chain);
  fingerprint_ = fingerprint_of(SSL_CTX_get0_certificate(context));
  use_key(context, key);
}

std::string TlsIdentity::host_name() const {
  const Owned<GENERAL_NAMES> names(static_cast<GENERAL_NAMES*>(
      X509_get_ext_d2i(SSL_CTX_get0_certificate(context_.get()), NID_subject_alt_name, nullptr, nullptr)));
  for (int at = 0; at < sk_GENERAL_NAME_num(names.get()); ++at) {
    const GENERAL_NAME* const name = sk_GENERAL_NAME_value(names.get(), at);
    if (name->type != GEN_DNS) continue;
    const std::string_view host(reinterpret_cast<const char*>(ASN1_STRING_get0_data(name->d.dNSName)),
                                ASN1_STRING_length(name->d.dNSName));
    if (!host.starts_with('*')) return text::printable(host);
  }
  return "";
}

std::int64_t TlsIdentity::expires_at() const {
  std::tm end{};
  if (ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(context_.get())), &end) != 1) return 0;
  return std::int64_t{::timegm(&end)} * 1000;
}

TlsSession::TlsSession(const TlsIdentity& identity) : ssl_(SSL_new(identity.context_.get())) {
  BIO* const bio = ssl_ == nullptr ? nullptr : BIO_new(bio_method());
  failed_ = bio == nullptr;
  if (failed_) return;
  BIO_set_data(bio, &buffers_);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_, bio, bio);
  SSL_set_accept_state(ssl_);
}

TlsSession::~TlsSession() {
  SSL_free(ssl_);
}

bool TlsSession::established() const {
  return !failed_ && SSL_is_init_finished(ssl_) == 1;
}

TlsSession::State TlsSession::decrypt(std::string_view arrived, std::string& plaintext,
                                      std::string& ciphertext) {
  if (failed_) return State::Failed;
  buffers_ = {arrived, &ciphertext};
  std::array<char, 4096> block;
  std::size_t count = 0;
  while (SSL_read_ex(ssl_, block.data(), block.size(), &count) == 1) {
    plaintext.append(block.data(), count);
    if (buffers_.arrived.empty() && SSL_has_pending(ssl_) == 0) return State::Open;
  }
  const int cause = SSL_get_error(ssl_, 0);
  if (cause == SSL_ERROR_WANT_READ) return State::Open;
  if (cause == SSL_ERROR_ZERO_RETURN) return State::Closed;
  // The queue of errors belongs to the thread, so what is left there would be blamed on another peer.
  ERR_clear_error();
  failed_ = true;
  return State::Failed;
}

bool TlsSession::encrypt(std::string_view plaintext, std::string& ciphertext) {
  if (failed_) return false;
  buffers_ = {{}, &ciphertext};
  std::size_t count = 0;
  if (SSL_write_ex(ssl_, plaintext.data(), plaintext.size(), &count) == 1) return true;
  ERR_clear_error();
  return false;
}

void TlsSession::close(std::string& ciphertext) {
  if (failed_ || SSL_is_init_finished(ssl_) == 0) return;
  buffers_ = {{}, &ciphertext};
  SSL_shutdown(ssl_);
  ERR_clear_error();
}

}  // namespace tenwide::net

#include "server/web/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/beast/http/rfc7230.hpp>
#include <string>

#include "common/text/format.hpp"

namespace tenwide::web {
namespace {

/// The most of a file that is copied for one connection at a time. It fills one TLS record.
constexpr std::size_t kFileBytesInOnePart = 16 << 10;
/// A gzip file ends with the CRC-32 and the length of what it holds.
constexpr std::size_t kGzipTrailerBytes = 8;

constexpr std::string_view kGamePolicy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data: blob:; "
    "media-src 'self' data: blob:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'";

/// Empty for a file that is not served.
std::string_view media_type_of(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kTypes{{
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".mo", "application/octet-stream"},
      {".wasm", "application/wasm"},
      {".webmanifest", "application/manifest+json"},
  }};
  for (const auto& [extension, type] : kTypes) {
    if (name.ends_with(extension)) return type;
  }
  return {};
}

std::string_view file_name_at(const SiteFiles& files, std::string_view path) {
  if (path == "/") return "index.html";
  if (path != "/play" && path != "/play.html") return path.substr(1);
  return has_browser_game(files) ? "play.html" : "play_missing.html";
}

bool accepts(const std::string& accept_encoding, const std::string& wanted_coding) {
  using boost::beast::iequals;
  bool any_other = false;
  for (const auto& [coding, parameters] : boost::beast::http::ext_list(accept_encoding)) {
    bool wanted = true;
    for (const auto& [name, value] : parameters) {
      if (iequals(name, "q")) wanted = value.find_first_not_of("0.") != boost::beast::string_view::npos;
    }
    if (iequals(coding, wanted_coding) || iequals(coding, "x-" + wanted_coding)) return wanted;
    if (coding == "*") any_other = wanted;
  }
  return any_other;
}

struct CodedFile {
  std::string coding;  ///< Empty for the file as it is.
  std::string_view bytes;
};

CodedFile smallest_accepted(const SiteFiles& files, std::string_view name,
                            const std::string& accept_encoding) {
  CodedFile smallest{"", files.at(name)};
  for (const auto& [coding, extension] : {std::pair{"gzip", ".gz"}, {"br", ".br"}}) {
    const auto file = files.find(std::string(name) + extension);
    if (file != files.end() && file->second.size() < smallest.bytes.size() &&
        accepts(accept_encoding, coding))
      smallest = {coding, file->second};
  }
  return smallest;
}

Response with_body_in_parts(Response response, std::string_view bytes) {
  response.body = bytes.substr(0, kFileBytesInOnePart);
  bytes.remove_prefix(response.body.size());
  response.remaining = bytes.size();
  response.next = [bytes](const Reply& reply) { reply(with_body_in_parts({}, bytes)); };
  return response;
}

}  // namespace

bool has_browser_game(const SiteFiles& files) {
  return files.contains("play.wasm");
}

Response site_file(const SiteFiles& files, std::string_view path, const RequestHeaders& headers) {
  const std::string_view name = file_name_at(files, path);
  const std::string_view type = media_type_of(name);
  if (type.empty() || !files.contains(name)) return text_response(404, "there is no such page");
  const std::string_view packed = files.at(std::string(name) + ".gz");
  const auto [coding, body] = smallest_accepted(files, name, headers.accept_encoding);
  const std::string tag =
      fmt::format("\"{}{}\"", text::to_hex(packed.substr(packed.size() - kGzipTrailerBytes)),
                  coding.empty() ? "" : "-" + coding);
  Response response{.type = type, .headers = {{"ETag", tag}, {"Vary", "Accept-Encoding"}}};
  if (name.starts_with("play")) response.policy = kGamePolicy;
  // An old picture or manifest does no harm beside new code, and each question costs a kilobyte.
  if (type.starts_with("image/") || name.ends_with(".webmanifest")) response.cache_control = "max-age=86400";
  // With its quotes, a tag is found only whole: anywhere in a list, and after W/ too.
  if (headers.if_none_match == "*" || headers.if_none_match.find(tag) != std::string::npos) {
    response.status = kNotModified;
    return response;
  }
  if (!coding.empty()) response.headers.emplace_back("Content-Encoding", coding);
  return with_body_in_parts(std::move(response), body);
}

}  // namespace tenwide::web

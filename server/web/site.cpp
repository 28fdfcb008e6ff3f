#include "server/web/site.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <boost/beast/http/rfc7230.hpp>
#include <stdexcept>
#include <string>

namespace tenwide::web {
namespace {

struct SiteFile {
  std::string_view type;
  std::string_view plain;
  std::string gzipped;
  std::string checksum;
};

std::string gzip(std::string_view plain) {
  constexpr int kWithGzipHeader = MAX_WBITS + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWithGzipHeader, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::runtime_error("zlib could not start");
  }
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const int outcome = deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  if (outcome != Z_STREAM_END) throw std::runtime_error("zlib could not compress a file of the page");
  packed.resize(stream.total_out);
  return packed;
}

std::map<std::string_view, SiteFile> prepare_site() {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kTypes{{
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"},
  }};
  std::map<std::string_view, SiteFile> files;
  for (const auto& [name, plain] : site_files()) {
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(plain.data()), plain.size());
    for (const auto& [extension, type] : kTypes) {
      if (!name.ends_with(extension)) continue;
      files[name] = {type, plain, gzip(plain), fmt::format("{:x}-{:08x}", plain.size(), crc)};
    }
  }
  return files;
}

bool accepts_gzip(const std::string& accept_encoding) {
  using boost::beast::iequals;
  bool any_other = false;
  for (const auto& [coding, parameters] : boost::beast::http::ext_list(accept_encoding)) {
    bool wanted = true;
    for (const auto& [name, value] : parameters) {
      if (iequals(name, "q")) wanted = value.find_first_not_of("0.") != boost::beast::string_view::npos;
    }
    if (iequals(coding, "gzip") || iequals(coding, "x-gzip")) return wanted;
    if (coding == "*") any_other = wanted;
  }
  return any_other;
}

}  // namespace

Response site_file(std::string_view path, const RequestHeaders& headers) {
  static const std::map<std::string_view, SiteFile> kFiles = prepare_site();
  const auto found = kFiles.find(path == "/" ? "index.html" : path.substr(1));
  if (found == kFiles.end()) return text_response(404, "there is no such page");
  const SiteFile& file = found->second;
  const bool gzipped = accepts_gzip(headers.accept_encoding);
  const std::string tag = fmt::format("\"{}{}\"", file.checksum, gzipped ? "-gzip" : "");
  Response response{.type = file.type, .headers = {{"ETag", tag}, {"Vary", "Accept-Encoding"}}};
  // With its quotes, a tag is found only whole: anywhere in a list, and after W/ too.
  if (headers.if_none_match == "*" || headers.if_none_match.find(tag) != std::string::npos) {
    response.status = kNotModified;
    return response;
  }
  if (gzipped) response.headers.emplace_back("Content-Encoding", "gzip");
  response.body = gzipped ? file.gzipped : file.plain;
  return response;
}

}  // namespace tenwide::web

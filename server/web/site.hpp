#pragma once

#include <map>
#include <string_view>

#include "server/web/response.hpp"

namespace tenwide::web {

/// Files by name. Each comes with NAME.gz, as gzip made it at build time, and some with NAME.br.
using SiteFiles = std::map<std::string_view, std::string_view>;

/// The files of the page and of the browser game, built in.
const SiteFiles& site_files();

bool has_browser_game(const SiteFiles& files);

/// The file at `path`: compressed if the request allows it, and 304 if the browser has it already. The
/// response refers to the file's bytes.
Response site_file(const SiteFiles& files, std::string_view path, const RequestHeaders& headers);

}  // namespace tenwide::web

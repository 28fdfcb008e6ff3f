#pragma once

#include <map>
#include <string_view>

#include "server/web/routes.hpp"

namespace tenwide::web {

/// One of the page's files: compressed if the request allows it, and 304 if the browser has it already.
Response site_file(std::string_view path, const RequestHeaders& headers);

/// The files of server/web/site, its translations and the two bundles, built in.
const std::map<std::string_view, std::string_view>& site_files();

}  // namespace tenwide::web

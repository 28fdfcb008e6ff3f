"""Fails if a file of the product includes something that its folder may not use."""

import posixpath
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Optional

from sources import ROOT, cpp_files, exit_with, includes

# What each folder may include besides itself: other folders, single headers, and the libraries named below.
# Standard headers are allowed everywhere, but for those under `clock`, `threads`, `filesystem` and `posix`.
MAY_INCLUDE = {
    "common/base":    "",
    "common/rules":   "common/base",
    "common/locale":  "common/base",
    "common/modes":   "common/rules common/locale/translate.hpp",
    "common/text":    "clock fmt utf8proc",
    "common/script":  "common/rules common/modes",
    "common/wire":    "common/base common/rules common/modes common/text proto fmt protobuf",
    "common/replay":  "common/rules common/text common/wire proto crc fmt",
    "common/bot":     "common/rules clock simd",
    "common/coach":   "common/rules common/replay common/bot",
    "common/files":   "common/base common/text filesystem posix fmt toml",

    "server/ip":      "posix",
    "server/net":     "common/base common/text common/files server/ip "
                      "clock threads filesystem posix asio fmt openssl spdlog",
    "server/store":   "common/base common/rules common/modes common/text common/wire common/replay "
                      "common/files proto server/ip "
                      "clock threads filesystem posix fmt json libpq openssl sqlite",
    "server/hall":    "common/base common/rules common/modes common/text common/wire common/replay "
                      "server/ip server/store/requests.hpp proto fmt",
    "server/gateway": "common/base common/wire server/net server/hall/hall.hpp server/hall/host.hpp proto "
                      "server/ip server/store/requests.hpp containers fmt",
    "server/web":     "common/base common/modes common/text common/wire common/replay "
                      "server/ip server/net server/gateway server/hall/hall.hpp server/store/requests.hpp "
                      "clock asio beast fmt json prometheus",
    "server/app":     "common/base common/text common/wire common/replay common/bot common/files server "
                      "clock threads filesystem posix cli11 fmt json",

    "client/play":    "common/base common/rules",
    "client/session": "common/base common/rules common/modes common/locale/language.hpp common/text "
                      "common/wire client/play proto fmt",
    "client/ui":      "common/base common/rules common/locale common/text common/wire common/replay "
                      "common/modes common/bot common/coach client/play client/session fmt",
    "client/native":  "common/base common/text common/wire common/files client/session "
                      "clock threads filesystem posix asio beast fmt openssl",
    "client/desktop": "common/modes common/text common/wire common/replay common/files "
                      "client/ui client/native server/app/embedded.hpp server/app/lan_server.hpp "
                      "clock threads filesystem posix cli11 fmt pango qrcodegen sfml x11",
    "client/browser": "common/base common/locale common/text common/replay client/session client/ui fmt",
    "client/cli":     "common/base common/rules common/modes common/text common/script common/wire "
                      "common/replay common/bot common/coach common/files client/session client/native "
                      "clock threads posix cli11 fmt json",

    # These files are not portable, though their folders are. To include one counts as using its library.
    "common/base/file_descriptor.hpp": "posix",
    "common/wire/json.hpp":            "common/modes proto",
    "common/wire/json.cpp":            "common/base common/text common/wire json",
}

# These run in a browser too, so neither they nor any folder that they use may include what a browser lacks.
PORTABLE = ("client/play", "client/session", "client/ui", "client/browser")
NOT_PORTABLE = ("threads", "filesystem", "posix", "asio", "beast", "json", "openssl", "sfml")

LIBRARIES = {
    "clock":      "chrono ctime",
    "threads":    "thread future mutex shared_mutex condition_variable semaphore latch barrier stop_token",
    "filesystem": "filesystem fstream iostream",
    "posix":      "csignal unistd.h fcntl.h poll.h pwd.h spawn.h langinfo.h netdb.h sys/* netinet/* arpa/* "
                  "endian.h ifaddrs.h net/if.h common/base/file_descriptor.hpp",
    "asio":       "boost/asio/* boost/system/*",
    "beast":      "boost/beast/*",
    "cli11":      "CLI/*",
    "containers": "boost/container/*",
    "crc":        "boost/crc.hpp",
    "fmt":        "fmt/*",
    "json":       "nlohmann/* common/wire/json.*",
    "libpq":      "libpq-fe.h",
    "openssl":    "openssl/*",
    "qrcodegen":  "qrcodegen.h",
    "pango":      "pango/* fontconfig/* cairo.h",
    "prometheus": "prometheus/*",
    "protobuf":   "google/protobuf/*",
    "sfml":       "SFML/*",
    "simd":       "immintrin.h",
    "spdlog":     "spdlog/*",
    "sqlite":     "SQLiteCpp/* sqlite3.h",
    "toml":       "toml++/*",
    "utf8proc":   "utf8proc.h",
    "x11":        "X11/*",
}


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/")


def library_of(header: str) -> Optional[str]:
    for library, patterns in LIBRARIES.items():
        if any(fnmatchcase(header, pattern) for pattern in patterns.split()):
            return library
    return None


def may_include(layer: str, header: str) -> bool:
    allowed = MAY_INCLUDE[layer].split()
    if library := library_of(header):
        return library in allowed
    is_standard = re.fullmatch("[a-z_]+", header) is not None
    return is_standard or any(is_within(posixpath.normpath(header), folder) for folder in [layer, *allowed])


def row_of(file: str) -> Optional[str]:
    rows = [row for row in MAY_INCLUDE if is_within(file, row)]
    return max(rows, key=len) if rows else None


def portable_rows(table: dict[str, str]) -> list[str]:
    """The portable folders and all that they may use, directly or through other folders."""
    portable = list(PORTABLE)
    for layer in portable:
        for entry in table[layer].split():
            used = (row for row in table if is_within(row, entry) or is_within(entry, row))
            portable += [row for row in used if row not in portable and not library_of(row)]
    return portable


def table_faults(table: dict[str, str]) -> list[str]:
    return [
        f"{layer} must be portable, so its row may not list {entry}"
        for layer in portable_rows(table)
        for entry in table[layer].split()
        if entry in NOT_PORTABLE
    ]


def include_faults(root: Path) -> list[str]:
    faults = []
    for file in cpp_files(root):
        layer = row_of(file)
        if layer is None:
            faults.append(f"{file}: its folder has no row in .ci/checks/layers.py")
            continue
        faults += [
            f"{file}:{line}: {layer} may not include {header}"
            for line, header in includes(root / file)
            if not may_include(layer, header)
        ]
    return faults


if __name__ == "__main__":
    exit_with(table_faults(MAY_INCLUDE) + include_faults(ROOT))

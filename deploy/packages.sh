# shellcheck shell=bash
# The system packages that Tenwide needs, by their Debian and Ubuntu names, and a way to install them.
# Sourced by quickstart, the Dockerfile and CI.

# shellcheck disable=SC2034  # Used by whoever sources this.
{
  server_packages=(g++ cmake ninja-build pkg-config boost libprotobuf-dev protobuf-compiler libsqlitecpp-dev
    libsqlite3-dev libpq-dev libssl-dev libcli11-dev libspdlog-dev libfmt-dev libtomlplusplus-dev libutf8proc-dev
    nlohmann-json3-dev prometheus-cpp-dev gettext ca-certificates)
  browser_packages=(clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libc++abi-19-dev-wasm32
    libclang-rt-19-dev-wasm32 dpkg-dev node-qrcode-generator binaryen zopfli brotli)
  window_packages=(libsfml-dev libx11-dev libfontconfig-dev libpango1.0-dev libgl1-mesa-dri fonts-wqy-microhei
    fonts-noto-core fonts-noto-color-emoji libqrcodegen-dev)
  cluster_packages=(postgresql openssl)
  test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev)
  browser_test_packages=(nodejs)
  window_test_packages=(xvfb xdotool x11-xkb-utils imagemagick fcitx5 fcitx5-hangul)
}

# Debian 12's libboost-dev is 1.74, which is too old, and it conflicts with the 1.81 package.
boost_package() {
  if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
    echo libboost1.81-dev
  else
    echo libboost-dev
  fi
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Of any version and from anywhere. This looks where private-postgres does.
has_postgres() {
  command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null
}

# without_system_postgres COMMAND...   Runs a command that installs PostgreSQL, which would otherwise make a database
# and start a service. Uses the caller's $as_root.
without_system_postgres() (
  local setting=/etc/postgresql-common/createcluster.d/zz-tenwide.conf was_active=''
  ! systemctl is-active --quiet postgresql 2>/dev/null || was_active=yes
  trap '"${as_root[@]}" rm -f "$setting"' EXIT
  "${as_root[@]}" install -d "${setting%/*}" || exit
  echo 'create_main_cluster = false' | "${as_root[@]}" tee "$setting" >/dev/null || exit
  "$@" || exit
  # The package starts its unit even when that has nothing to run.
  [[ $was_active || ! -d /run/systemd/system ]] || "${as_root[@]}" systemctl stop postgresql
)

# install_packages NAME...   Installs those that are missing, and says so on standard error.
install_packages() {
  local package missing=() as_root=() wrapper=()
  for package in "$@"; do
    [[ $package != boost ]] || package=$(boost_package)
    if [[ $package == postgresql ]]; then
      ! has_postgres || continue
      wrapper=(without_system_postgres)
    fi
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run:" >&2
      echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
      ((${#wrapper[@]} == 0)) || echo "That starts a PostgreSQL service, which Tenwide does not need." >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  # One unreachable source should not stop the packages that come from another.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || echo "apt-get update failed; trying anyway" >&2
  "${wrapper[@]}" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" </dev/null >&2
}

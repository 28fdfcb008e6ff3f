# shellcheck shell=bash
# For checks that need a real server: a scratch folder, and processes that end with the check.

scratch=$(mktemp -d)
started=()
finish() {
  # The latest first, so that a window goes before its display.
  for ((at = ${#started[@]} - 1; at >= 0; at--)); do
    kill "${started[at]}" 2>/dev/null || true
    wait "${started[at]}" || true
  done
  rm -rf "$scratch"
}
trap finish EXIT

fail() {
  echo "failed: $*" >&2
  exit 1
}

# eventually COMMAND...   Tries for a minute.
eventually() {
  for _ in {1..600}; do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.1
  done
  fail "$*"
}

# start_server COMMAND...   Sets $address.
start_server() {
  "$@" --listen 127.0.0.1:0 --data "$scratch/server" >"$scratch/server.out" &
  started+=($!)
  eventually grep '^listening on ' "$scratch/server.out"
  # shellcheck disable=SC2034  # For the caller.
  address=$(sed -n 's/^listening on //p' "$scratch/server.out")
}

# shellcheck shell=bash
# Several nodes and their PostgreSQL on this machine, to try. Sourced by quickstart, which sets $root and $build.
# shellcheck disable=SC2154

# Each node takes two of PostgreSQL's 100 connections, and the operator's commands need some too.
most_nodes=32

wrong_cluster_usage() {
  echo "quickstart: $*" >&2
  exit 2
}

# read_cluster_arguments N [ARGS]   Sets $count, $host, $first_port, $node_arguments and $own_certificate.
read_cluster_arguments() {
  count=${1-}
  if [[ ! $count =~ ^[1-9][0-9]?$ ]] || ((count > most_nodes)); then
    wrong_cluster_usage "cluster needs a number of nodes from 1 to $most_nodes${count:+, not \"$count\"}"
  fi
  shift
  # Not 10020, where clients may have pinned the certificate of an ordinary server.
  local listen=127.0.0.1
  first_port=10021 node_arguments=() own_certificate=''
  while (($# > 0)); do
    case $1 in
      --listen=*) listen=${1#*=} ;;
      --listen)
        (($# > 1)) || wrong_cluster_usage "--listen needs an address"
        listen=$2
        shift
        ;;
      --database | --database=* | --advertise | --advertise=*)
        wrong_cluster_usage "cluster sets up the database and the links between nodes itself, so leave out ${1%%=*}"
        ;;
      --certificate | --certificate=*) own_certificate=yes ;&
      *) node_arguments+=("$1") ;;
    esac
    shift
  done
  [[ $listen =~ ^(\[[^]]+\]|[^:]*)(:([0-9]{1,5}))?$ && $listen ]] ||
    wrong_cluster_usage "--listen must be HOST, HOST:PORT, [IPv6]:PORT or :PORT, not \"$listen\""
  host=${BASH_REMATCH[1]:-[::]}
  first_port=$((10#${BASH_REMATCH[3]:-$first_port}))
  ((first_port + count <= 65536)) || wrong_cluster_usage "there are not $count ports from $first_port on"
}

# port_of NODE
port_of() {
  echo $((first_port == 0 ? 0 : first_port + $1 - 1))
}

# A node would share its port with a node of another cluster, and players would land in either.
check_ports() {
  local node port
  for ((node = 1; node <= count; node++)); do
    port=$(port_of "$node")
    if grep -qsE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$port") [0-9A-F:]+ 0A " /proc/net/tcp /proc/net/tcp6; then
      echo "quickstart: port $port is in use; choose another first port with --listen $host:PORT" >&2
      exit 1
    fi
  done
}

# Clients pin the certificate, and would refuse the new one that each new database would bring.
use_lasting_certificate() {
  local file=$build/cluster-certificate.pem pem
  if [[ ! -s $file ]]; then
    pem=$(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=Tenwide -days 3650 \
      -keyout - 2>"$folder/openssl.log") || { cat "$folder/openssl.log" >&2 && exit 1; }
    (umask 077 && echo "$pem" >"$file")
  fi
  node_arguments+=(--certificate "$file")
}

is_running() {
  kill -0 "$1" 2>/dev/null
}

start_postgres() {
  # In a process group of its own, as each node is, so that Ctrl-C leaves the order of stopping to us.
  set -m
  "$root/deploy/private-postgres" "$folder" </dev/null &>"$folder/postgres.log" &
  postgres=$!
  set +m
  until grep -qs '^ready' "$folder/postgres/postmaster.pid"; do
    check_postgres
    sleep 0.1
  done
}

check_postgres() {
  is_running "$postgres" && return
  tail -n 20 "$folder/postgres.log" >&2
  echo "quickstart: PostgreSQL has stopped" >&2
  exit 1
}

start_nodes() {
  local node
  for ((node = 1; node <= count; node++)); do
    set -m
    "$server" --database "$url" --listen "$host:$(port_of "$node")" "${node_arguments[@]}" </dev/null \
      >"$folder/node-$node.out" 2> >(sed -u "s/^/node $node: /" >&2) &
    nodes[node]=$!
    set +m
    # One at a time, so that a mistake in the arguments is reported once.
    until grep -qs '^listening on ' "$folder/node-$node.out"; do
      if ! is_running "${nodes[node]}"; then
        local status=0
        wait "${nodes[node]}" || status=$?
        sleep 0.1 # For its last words to pass through sed.
        cat "$folder/node-$node.out"
        ((status == 0)) || echo "quickstart: node $node did not start" >&2
        exit "$status"
      fi
      sleep 0.1
    done
    addresses[node]=$(sed -n 's/^listening on //p' "$folder/node-$node.out")
  done
}

# reached_at NODE
reached_at() {
  sed -E 's/^(\[::\]|0\.0\.0\.0):/127.0.0.1:/' <<<"${addresses[$1]}"
}

describe_cluster() {
  local node programs
  programs=$(printf %q "$build/bin")
  for node in "${!nodes[@]}"; do
    echo "node $node is process ${nodes[node]}, listening on ${addresses[node]}: http://$(reached_at "$node")/play"
  done
  cat <<END

Open a link, or join any node with the window or from a terminal:
  $(printf %q "$root/deploy/quickstart") play --connect $(reached_at 1) --name Ann
  $programs/tenwide-cli top --connect $(reached_at "$count")
Run an operator's command:
  $programs/tenwide-server --database '$url' nodes
  $programs/tenwide-server --database '$url' drain --node '${addresses[1]}'
Ctrl-C stops the nodes and PostgreSQL, and deletes the database in $folder.
END
}

watch_nodes() {
  local node
  for node in "${!nodes[@]}"; do
    ! is_running "${nodes[node]}" || continue
    local status=0
    wait "${nodes[node]}" || status=$?
    unset 'nodes[node]'
    echo "quickstart: node $node has exited with status $status. To start it again, run this in another terminal:"
    echo "  $(printf %q "$server") --database '$url'$(printf ' %q' --listen "${addresses[node]}" "${node_arguments[@]}")"
  done >&2
}

# end_group SIGNAL PROCESS   Its data is about to be deleted, so it gets only five seconds.
end_group() {
  for _ in {1..50}; do
    is_running "$2" || break
    kill "-$1" -- "-$2"
    sleep 0.1
  done
  ! is_running "$2" || kill -KILL -- "-$2"
  wait "$2"
} 2>/dev/null

stop_cluster() {
  set +e
  trap '' HUP INT TERM PIPE
  local process
  # All at once, and also one that somebody has frozen.
  kill -TERM "${nodes[@]}" 2>/dev/null
  kill -CONT "${nodes[@]}" "$postgres" 2>/dev/null
  for process in "${nodes[@]}"; do end_group 0 "$process"; done
  [[ -z $postgres ]] || end_group INT "$postgres"
  rm -rf "$folder"
}

run_cluster() {
  check_ports
  server=$build/bin/tenwide-server nodes=() addresses=() postgres=''
  # Not TMPDIR: a socket's path must be short, and under root the user postgres must be able to reach it.
  folder=$(mktemp -d /tmp/tenwide-cluster.XXXXXX)
  trap stop_cluster EXIT
  trap 'exit 0' HUP INT TERM
  chmod 711 "$folder"
  url="postgresql://tenwide@/postgres?host=$folder/postgres"

  [[ $own_certificate ]] || use_lasting_certificate
  start_postgres
  start_nodes
  describe_cluster
  # Bash would print the whole command of a node that is killed while it waits here.
  while { sleep 0.3; } 2>/dev/null; do
    check_postgres
    watch_nodes
  done
}

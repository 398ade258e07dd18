#!/usr/bin/env bash
# Runs a real PostgreSQL on loopback, for tests. Everything that it writes is in FOLDER.
#
#   infra/postgres.sh install          from Debian or conda-forge, unless one is there already
#   infra/postgres.sh install-pooler   PgBouncer, from Debian
#   infra/postgres.sh find             prints the folder of the server's programs
#   infra/postgres.sh start FOLDER     prints the URL; a folder that has run before keeps its data and its port
#   infra/postgres.sh standby FOLDER PRIMARY   copies the server in the folder PRIMARY, to start as its standby
#   infra/postgres.sh stop FOLDER      a clean shutdown
#   infra/postgres.sh crash FOLDER     no shutdown, so the next start recovers from the write-ahead log
#   infra/postgres.sh remove FOLDER    stops it, and deletes its data
set -euo pipefail

# Not in the project: when root runs this, the server's own user must be able to reach it.
if [ "$(id -u)" = 0 ]; then prefix=/opt/permit-postgres; else prefix="$(cd "$(dirname "$0")/.." && pwd)/.cache/postgres"; fi

fail() { echo "postgres.sh: $*" >&2; exit 2; }

find_programs() {
  local program
  for program in "$(command -v initdb || true)" $(ls -d /usr/lib/postgresql/*/bin/initdb 2>/dev/null | sort -rV) "$prefix/bin/initdb"; do
    if [ -x "$program" ]; then dirname "$program"; return; fi
  done
  return 1
}

install() {
  if find_programs >/dev/null; then return; fi
  if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq && apt-get install -y -qq --no-install-recommends postgresql
  elif command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$prefix" -c conda-forge postgresql
  else
    fail "install PostgreSQL, or micromamba, and run this again"
  fi
}

install_pooler() {
  if PATH=$PATH:/usr/sbin command -v pgbouncer >/dev/null; then return; fi
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends pgbouncer
}

# PostgreSQL refuses to run as root.
run() {
  local program="$programs/$1"
  shift
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$program" "$@"); else "$program" "$@"; fi
}

# Gives the server in the folder a port and a URL.
settle() {
  local port
  # Below the ports that the system hands out, so that no client takes this one while the server is stopped.
  port=$(node -e 'const server = require("node:net").createServer();
    const attempt = () => server.listen(20000 + Math.floor(Math.random() * 10000), "127.0.0.1");
    server.on("error", attempt).on("listening", () => { console.log(String(server.address().port)); server.close(); });
    attempt();')
  printf '%s\n' "listen_addresses = '127.0.0.1'" "port = $port" "unix_socket_directories = ''" \
    "max_connections = 200" "shared_buffers = 32MB" >>"$folder/data/postgresql.conf"
  (umask 077 && echo "postgres://permit:$(cat "$folder/password")@127.0.0.1:$port/postgres" >"$folder/url")
}

keep_password() {
  [ -z "$(ls -A "$folder")" ] || fail "$folder is not empty"
  (umask 077 && echo "$1" >"$folder/password")
  if [ "$(id -u)" = 0 ]; then chown -R nobody "$folder"; fi
}

create() {
  keep_password "$(node -p 'require("node:crypto").randomBytes(12).toString("hex")')"
  run initdb -D "$folder/data" -U permit --pwfile "$folder/password" -A scram-sha-256 -E UTF8 --no-locale --no-sync >/dev/null
  settle
}

standby() {
  keep_password "$(cat "$1/password")"
  programs=$(dirname "$(realpath "$programs/initdb")")
  run pg_basebackup -D "$folder/data" -d "$(cat "$1/url")?application_name=standby" -R -c fast --no-sync
  settle
}

running() { [ -e "$folder/data/postmaster.pid" ] && run pg_ctl -D "$folder/data" status >/dev/null; }
stop() { if running; then run pg_ctl -D "$folder/data" -s -w -m "$1" stop; fi; }

start() {
  [ -e "$folder/url" ] || create
  running || run pg_ctl -D "$folder/data" -l "$folder/log" -s -w start </dev/null >&2 || fail "$(tail -n 5 "$folder/log")"
  cat "$folder/url"
}

case "${1:-} $#" in
  "install 1") install >&2; exit ;;
  "install-pooler 1") install_pooler >&2; exit ;;
  "find 1") find_programs; exit ;;
  "start 2" | "standby 3") mkdir -p "$2" ;;
  "stop 2" | "crash 2" | "remove 2") ;;
  *) fail "usage: install | install-pooler | find | start|stop|crash|remove FOLDER | standby FOLDER PRIMARY" ;;
esac

programs=$(find_programs) || fail "PostgreSQL is not installed. Run: infra/postgres.sh install"
folder=$(cd "$2" && pwd)
case "$1" in
  start) start ;;
  standby) standby "$3" ;;
  stop) stop fast ;;
  crash) stop immediate ;;
  remove)
    stop immediate
    # Only what this script made, in case the folder is the wrong one.
    if [ -e "$folder/password" ] && [ -e "$folder/data/PG_VERSION" ]; then rm -rf "$folder"/{data,log,password,url}; fi
    rmdir "$folder"
    ;;
esac

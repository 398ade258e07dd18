#!/usr/bin/env bash
# Prints the folder of promtool. If there is none, it unpacks Debian's into .cache/, which installs and starts no service.
set -euo pipefail

if command -v promtool >/dev/null; then dirname "$(command -v promtool)"; exit; fi
folder="$(cd "$(dirname "$0")/.." && pwd)/.cache/promtool"
if [ ! -x "$folder/usr/bin/promtool" ]; then
  mkdir -p "$folder"
  cd "$folder"
  # Later releases of Debian have it as a package of its own.
  download() { apt-get download promtool 2>/dev/null || apt-get download prometheus; }
  { download || { apt-get update -qq && download; }; } >&2
  dpkg -x ./*.deb .
  rm ./*.deb
fi
echo "$folder/usr/bin"

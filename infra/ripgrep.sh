#!/usr/bin/env bash
# Prints the path of ripgrep, which the hook's tests search with. If there is none, it is installed under .cache.
set -euo pipefail
prefix="$(cd "$(dirname "$0")/.." && pwd)/.cache/ripgrep"

command -v rg && exit
[ -x "$prefix/bin/rg" ] || micromamba create -q -y -p "$prefix" -c conda-forge ripgrep >&2
echo "$prefix/bin/rg"

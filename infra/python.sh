#!/usr/bin/env bash
# The Python client's tools. It installs them into .cache when they are missing, and needs Python 3.11 or later.
#
#   install             Only that
#   test [ARGS]         pytest, against the built server
#   check               ruff on all Python, and mypy on the client's source
#   generate            Writes the client's models and methods from the OpenAPI document
#   bench               A guarded call and the import, each against httpx alone
#   check-install       Installs the client from a wheel and from the last commit, and tries each
#   lock                Pins the newest versions of the tools and frameworks in requirements-dev.txt
#   venv DIR FILE...    Makes another environment, from these files of requirements
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
client=$root/packages/python
tools=$root/.cache/python

uv() {
  if [ ! -x .cache/uv/bin/uv ]; then
    python3 -m venv --clear .cache/uv
    .cache/uv/bin/pip install --quiet --disable-pip-version-check uv==0.14.0
  fi
  .cache/uv/bin/uv --quiet "$@"
}

venv() {
  local folder=$1
  shift
  uv venv --clear --no-project --python python3 "$folder"
  uv pip install --python "$folder" "${@/#/--requirements=}"
}

install() {
  # Two test files may ask at once.
  mkdir -p .cache
  exec 9>.cache/python.lock
  python3 -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'
  if ! cmp -s "$client/requirements-dev.txt" "$tools/installed.txt"; then
    venv "$tools" "$client/requirements-dev.txt"
    cp "$client/requirements-dev.txt" "$tools/installed.txt"
  fi
  exec 9>&-
}

client_python() {
  install
  # Bytecode among the sources would look like a change, and start a build.
  export PYTHONPYCACHEPREFIX=$root/.cache/pycache
  unset PYTHONDONTWRITEBYTECODE
  (cd "$client" && PYTHONPATH=src exec "$tools/bin/python" "$@")
}

command=${1:-}
shift || true
case $command in
  install | venv) "$command" "$@" ;;
  test) client_python -m pytest "$@" ;;
  check)
    client_python -m ruff check "$root"
    client_python -m ruff format --check "$root"
    client_python -m mypy
    ;;
  generate | bench | check-install)
    node infra/setup.mjs
    client_python "tools/${command/-/_}.py"
    ;;
  lock)
    uv pip compile "$client/pyproject.toml" --all-extras --group "$client/pyproject.toml:dev" --upgrade --universal \
      --python-version 3.11 --no-annotate --custom-compile-command 'infra/python.sh lock' -o "$client/requirements-dev.txt"
    ;;
  *)
    sed -n '2,/^set /s/^# \{0,1\}//p' "$root/infra/python.sh" >&2
    exit 2
    ;;
esac

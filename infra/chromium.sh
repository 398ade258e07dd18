#!/usr/bin/env bash
# Installs Debian's Chromium for the console's tests, unless there is one already.
set -euo pipefail

if [ -n "${PERMIT_TEST_CHROMIUM:-}" ] || command -v chromium chromium-browser google-chrome >/dev/null; then exit 0; fi
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core

#!/usr/bin/env bash
# Installs Wick in other folders, from a packed tarball and from a git URL, and uses it there as test/installed/ does.
# Each argument is the bin folder of another Node, which must run what this one packed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install() {
  cd "$(mktemp -d "$scratch/user.XXXX")"
  cp -r "$root/test/installed/." .
  npm install --silent --no-audit --engine-strict "$@"
}

use() {
  node --test use-command.mjs use-library.mjs >log 2>&1 || { cat log; exit 1; }
  echo "ran on Node $(node --version) from $1"
}

(cd "$root" && npm pack --silent --pack-destination "$scratch" >/dev/null)
tarball=$(echo "$scratch"/wickvm-*.tgz)

install "$tarball" jest@30 jest-environment-jsdom@30
use "the tarball"
# These find the code caches that the first run has left.
for bin in "$@"; do PATH="$bin:$PATH" use "the same install"; done
for environment in node jsdom; do npx jest --env "$environment"; done
for project in tsconfig.json tsconfig.script.json; do "$root/node_modules/.bin/tsc" -p "$project"; done

for bin in "$@"; do
  PATH="$bin:$PATH" install "$tarball"
  PATH="$bin:$PATH" use "the tarball"
done

install "git+file://$root"
use "a git URL"

#!/usr/bin/env bash
# Installs Wick in another folder, from a packed tarball and from a git URL, and uses it there.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$root" && npm pack --silent --pack-destination "$scratch" >/dev/null)

for source in "$scratch"/wickvm-*.tgz "git+file://$root"; do
  cd "$(mktemp -d "$scratch/user.XXXX")"
  echo '{ "type": "module" }' >package.json
  npm install --silent "$source"

  printf 'function main():\n  load_const r1, 7\n  exit r1\n  ret\n' >seven.casm
  npx wick build seven.casm -o seven.candle
  status=0
  npx wick run seven.candle || status=$?
  test "$status" = 7
  npx wick run node_modules/wickvm/examples/mandelbrot.casm | grep -c . >/dev/null

  cat >use.ts <<'EOF'
import { load } from "wickvm";
import { assemble } from "wickvm/casm";
import "wickvm/compile";
import "wickvm/debug";
import "wickvm/gesb";
import "wickvm/node";
import "wickvm/snapshot";
import { std } from "wickvm/std";

const vm = load(assemble("function main():\n  ret\n").bytes, { plugins: [std()] }).createVm();
if (vm.run().toFixed() !== "0" || vm.fromJS([1, 2]).length !== 2) throw new Error("wrong result");
EOF
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
  node use.js
  echo "installed and ran from ${source##*/}"
done

#!/bin/bash
# Rebuilds src/page/engine.wasm. With --check, it fails if that is stale instead.
# The bytes depend on the compiler, so this takes the pinned one that .ci/cross-rust installs.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$(.ci/cross-rust):$PATH

# Panic messages name source files, and those names must not depend on the machine.
cargo fetch --quiet --locked --target wasm32-unknown-unknown
flags=""
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do flags+=" --remap-path-prefix=$registry=crates"; done
RUSTFLAGS=$flags cargo build --quiet --locked --package tiltgraph-wasm --profile engine \
    --target wasm32-unknown-unknown --target-dir target/cross
built=target/cross/wasm32-unknown-unknown/engine/tiltgraph_wasm.wasm
engine=src/page/engine.wasm
if [ "${1:-}" != --check ]; then
    install -m 644 "$built" "$engine"
elif ! cmp --quiet "$built" "$engine"; then
    echo "$engine is stale: run $0" >&2
    exit 1
fi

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
record=bindings/wasm/built-from.txt

# What the engine calls, under its CRC-32 and size, with which gzip ends a file.
# `cargo test` compares them with the source, for which it needs no cross compiler.
sources() {
    local files sum size
    mapfile -t files < <(find bindings/wasm/lib.rs src/{best,error,options,wording}.rs \
        src/{analysis,collection,draw,graph,page,puzzle,tables} \
        -name '*.rs' ! -name tests.rs | LC_ALL=C sort)
    read -r sum size < <(cat "${files[@]}" | gzip | tail -c 8 | od -An -tu4)
    printf '%s\n' "$sum $size" "${files[@]}"
}

if [ "${1:-}" != --check ]; then
    install -m 644 "$built" "$engine"
    sources > "$record"
elif ! cmp --quiet "$built" "$engine" || ! cmp --quiet <(sources) "$record"; then
    echo "$engine is stale: run $0" >&2
    exit 1
fi

#!/usr/bin/env bash
# Runs cargo with a Rust that has the wasm target: the installed one, else conda-forge's, else rustup's.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
conda_rust=1.96.0

if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
  if command -v micromamba >/dev/null; then
    prefix="${XDG_CACHE_HOME:-$HOME/.cache}/threat/rust-wasm"
    if [ ! -d "$prefix/lib/rustlib/$target" ]; then
      micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "rust=$conda_rust" "rust-std-$target=$conda_rust" >&2
    fi
    PATH="$prefix/bin:$PATH"
  else
    rustup target add "$target" >&2
  fi
fi

# A folder of its own, because two Rust versions that share one rebuild each other's work.
export CARGO_TARGET_DIR=target/wasm
# The page supplies the imports. Memory starts near its working size, since growing it is slow.
# Source paths in panic messages do not name this machine's folders.
flags=(-Clink-arg=--import-undefined -Clink-arg=--initial-memory=20971520 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates")
# Cargo would split plain RUSTFLAGS at a space in that path.
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}")
export CARGO_ENCODED_RUSTFLAGS
subcommand=$1
shift
exec cargo "$subcommand" --target "$target" --locked "$@"

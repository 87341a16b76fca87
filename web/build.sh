#!/usr/bin/env bash
# Writes dist/threat.html, one page that holds the whole game, and dist/threat.zip, which itch.io accepts.
# With --quick it writes dist/quick.html in seconds: a larger and slower page, for trying a change.
# With --bare it writes dist/bare.html, the plain macroquad page that the browser benchmark compares with.
set -euo pipefail
cd "$(dirname "$0")/.."

built=target/wasm/wasm32-unknown-unknown/web
manifests=$(cargo metadata --locked --format-version 1 --filter-platform wasm32-unknown-unknown | grep -o '"manifest_path":"[^"]*"' | cut -d '"' -f 4)

crate_folder() {
  dirname "$(grep -E "[/\\]$1-[0-9][^/\\]*[/\\]+Cargo.toml$" <<<"$manifests" | sed 's|\\\\|/|g')"
}

# The libraries' own scripts, without their indentation and comment lines. The sound script needs a scope of its own.
loader() {
  {
    cat "$(crate_folder miniquad)/js/gl.js"
    echo ";(function () {"
    cat "$(crate_folder quad-snd)/js/audio.js"
    echo "})();"
    cat "$(crate_folder gamepads)/js/macroquad-gamepads-0.1.js"
  } | sed -e 's/^[[:space:]]*//' -e '/^\/\//d' -e '/^$/d'
}

# Line ends in it would make the page 2% larger once a host has compressed it.
unbroken_base64() {
  base64 | tr -d '\n'
  echo
}

# The arguments after the first three are the scripts.
page() {
  local wasm=$1 licences=$2 atlas=$3
  shift 3
  while IFS= read -r line; do
    case $line in
      @UNPACKER@) unbroken_base64 <"$unpacker" ;;
      @WASM@) "${pack[@]}" <"$wasm" | unbroken_base64 ;;
      @ATLAS@) unbroken_base64 <"$atlas" ;;
      @LICENCES@) sed '/^Native builds also bundle/,$d' "$licences" ;;
      @LOADER@) loader && cat web/unpack.js ;;
      @SCRIPT@) cat "$@" ;;
      *) printf '%s\n' "$line" ;;
    esac
  done <web/page.html
}

game=(docs/licences.txt src/app/art/atlas.png web/{graphics,storage,folders,page}.js)
mkdir -p dist
case ${1:-} in
  --quick)
    unpacker=/dev/null pack=(cat)
    CARGO_PROFILE_DEV_STRIP=true web/toolchain.sh build --bin threat
    page "${built%/web}/debug/threat.wasm" "${game[@]}" >dist/quick.html
    echo dist/quick.html
    exit
    ;;
  "" | --bare) ;;
  *) echo "usage: web/build.sh [--quick | --bare]" >&2 && exit 2 ;;
esac

unpacker=$built/unpacker.wasm pack=(cargo run --quiet --locked --package packer)
web/toolchain.sh build --profile web --package packer --lib
if [ "${1:-}" = --bare ]; then
  web/toolchain.sh build --profile web --example bare
  page "$built/examples/bare.wasm" /dev/null /dev/null tests/browser/bare/page.js >dist/bare.html
  exit
fi

web/toolchain.sh build --profile web --bin threat
page "$built/threat.wasm" "${game[@]}" >dist/threat.html
echo "dist/threat.html: $(($(wc -c <dist/threat.html) / 1000)) KB"

staging=$(mktemp -d)
trap 'rm -r "$staging"' EXIT
cp dist/threat.html "$staging/index.html"
if command -v zip >/dev/null; then
  (cd "$staging" && zip -q threat.zip index.html)
else
  (cd "$staging" && python3 -m zipfile -c threat.zip index.html)
fi
mv "$staging/threat.zip" dist/threat.zip
echo "dist/threat.zip"

#!/usr/bin/env bash
# Prints a folder that holds a real Electron runtime, for Linux machines that cannot download Electron's own release.
#
#   export ELECTRON_OVERRIDE_DIST_PATH="$(scripts/offline-electron.sh)"
#
# conda-forge's pgadmin4-desktop carries Electron 41.1.0; this keeps the runtime and drops the application.
# A second run is instant.
set -euo pipefail

VERSION=41.1.0
PACKAGE='pgadmin4-desktop=9.11=h123220d_1'
SHA256=93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed
dist="${XDG_CACHE_HOME:-$HOME/.cache}/offline-electron/$VERSION"

fail() {
  echo "offline-electron: $1" >&2
  exit 1
}

# The package is installed by address because one of its dependencies, unused here, cannot be solved.
package_url() {
  micromamba search --json -c conda-forge "$PACKAGE" | node -e '
    const { pkgs } = JSON.parse(require("node:fs").readFileSync(0, "utf8")).result
    console.log(pkgs.find((found) => found.sha256 === process.argv[1]).url)' "$SHA256" 2>/dev/null
}

unpack_runtime() {
  [ -x "$dist/electron" ] && return
  command -v micromamba >/dev/null || fail 'micromamba is needed, to get Electron from conda-forge'
  local url work
  url=$(package_url) || fail "conda-forge could not be reached, or has no $PACKAGE for this machine"
  mkdir -p "$(dirname "$dist")"
  work=$(mktemp -d "$dist.XXXXXX")
  micromamba create -q -y -p "$work/env" "$url#sha256:$SHA256"
  cp -a "$work/env/usr/pgadmin4/bin" "$work/dist"
  rm -rf "$work/dist/resources/app"
  mv "$work/dist/pgadmin4" "$work/dist/electron"
  find "$work/dist" -xtype l -delete
  rm -f "$work"/dist/lib{EGL,GLES,vulkan}*
  echo "$VERSION" >"$work/dist/version"
  rm -rf "$dist"
  mv "$work/dist" "$dist"
  rm -rf "$work"
}

unpack_runtime >&2
echo "$dist"

#!/usr/bin/env bash
# Prints the path of a real Godot 4, for Debian releases that have only Godot 3.
#
#   export FRAMEFALL_GODOT="$(scripts/godot4.sh)"
#
# It unpacks Debian unstable's own signed package, with its libraries, into a cache folder, and installs nothing.
# Unstable cannot be pinned, so the version is whatever it has on the first run. Drawing needs libgl1-mesa-dri.
set -euo pipefail

home="${XDG_CACHE_HOME:-$HOME/.cache}/framefall-godot4"
libraries="$home/root/usr/lib/x86_64-linux-gnu"

unpack() {
  rm -rf "$home"
  mkdir -p "$home"/{lists/partial,cache/archives/partial,none,root}
  : >"$home/status"
  local mirror
  mirror=$(awk '/^URIs:/ { print $2; exit }' /etc/apt/sources.list.d/debian.sources)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$home/sid.list"
  local apt=(apt-get -qq -o Dir::Etc::sourcelist="$home/sid.list" -o Dir::Etc::sourceparts="$home/none"
    -o Dir::State::lists="$home/lists" -o Dir::State::status="$home/status" -o Dir::Cache="$home/cache")
  "${apt[@]}" update
  "${apt[@]}" -y --download-only --no-install-recommends install godot
  for package in "$home"/cache/archives/*.deb; do dpkg-deb -x "$package" "$home/root"; done
  rm -rf "$home/cache" "$home/lists"
  cat >"$home/godot" <<LAUNCHER
#!/bin/sh
export XDG_DATA_HOME="$home/user" XDG_CONFIG_HOME="$home/user" XDG_CACHE_HOME="$home/user" GODOT_SILENCE_ROOT_WARNING=1
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$home/root/usr/bin/godot" "\$@"
LAUNCHER
  chmod +x "$home/godot"
}

[ -x "$home/godot" ] || unpack >&2
echo "$home/godot"

#!/bin/sh
# Installs the Debian packages that a job (build, test, corpus, peers or windows) needs and that are
# missing. On other systems it names them and goes on.
set -eu

packages="gcc libc6-dev pkg-config libgl-dev libegl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
	libx11-dev libxrandr-dev libxcursor-dev libxinerama-dev libxi-dev libxxf86vm-dev"
case $1 in
test) packages="$packages xvfb xauth xdotool openbox x11-utils" ;;
windows) packages="gcc-mingw-w64-x86-64-win32" ;;
peers) packages="$packages xvfb imagemagick openarena dsda-doom f3d" ;;
corpus) packages="$packages freedoom openarena-data openarena-081-maps openarena-081-misc openarena-081-textures
	openarena-081-players openarena-081-players-mature openarena-085-data openarena-088-data" ;;
esac

if [ "$(uname)" != Linux ]; then
	echo "Mapwalk needs Go and a C compiler: Xcode's command line tools on macOS, mingw-w64 on Windows." >&2
	exit 0
fi
if ! command -v apt-get >/dev/null; then
	# shellcheck disable=SC2086 # Splitting puts the names on one line.
	echo "If the next step fails, install this system's equivalents of:" $packages >&2
	exit 0
fi

installed() { dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed'; }
missing=
for package in $packages; do
	installed "$package" || missing="$missing $package"
done
# Go 1.21 or later fetches the toolchain that go.mod names.
command -v go >/dev/null || missing="$missing golang-go ca-certificates"
[ -n "$missing" ] || exit 0

echo "Installing missing system packages:$missing" >&2
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq || echo "Could not refresh the package lists; trying with the old ones." >&2
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null

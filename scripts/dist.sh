#!/bin/sh
# Packs the viewer for this machine, with its licence, its dependencies' notices and its
# shell completions, as build/mapwalk-OS-ARCH.tar.gz. Then it runs the archive's copy.
set -eu

name=mapwalk-$(go env GOOS)-$(go env GOARCH)
viewer=viewer$(go env GOEXE)
folder=build/$name
rm -rf "$folder"
mkdir -p "$folder/completions"

go build -ldflags='-s -w' -o "$folder/$viewer" ./cmd/viewer
cp LICENSE "$folder"
for shell in bash zsh fish powershell; do
	"$folder/$viewer" completion $shell >"$folder/completions/viewer.$(echo $shell | sed s/powershell/ps1/)"
done

# Each module's licences are at its top, or beside the C code and the fonts that it bundles.
{
	echo "Go $(go env GOROOT)"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/viewer | sort -u
} | while read -r module source; do
	notices=$(find "$source/" -maxdepth "$([ "$module" = Go ] && echo 1 || echo 4)" -type f \
		\( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -name ftl.txt -o -path '*/gofont/ttfs/README' \) ! -name '*.go' ! -path '*/testdata/*' | sort)
	[ -n "$notices" ] || { echo "$module has no licence file" >&2 && exit 1; }
	echo "$notices" | while read -r notice; do
		printf '==== %s: %s\n\n%s\n\n' "$module" "${notice#"$source"/}" "$(cat "$notice")"
	done
done >"$folder/NOTICES"

tar -czf "build/$name.tar.gz" -C build "$name"

away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
tar -xzf "build/$name.tar.gz" -C "$away"
(cd "$away" && "./$name/$viewer" shot -o demo.png && test -s demo.png)
echo "Wrote build/$name.tar.gz"

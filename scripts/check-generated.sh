#!/bin/sh
# Fails if "make generate" would change anything. It generates in a copy, so it
# works with uncommitted changes and leaves them alone. Run it as "make lint-generated".
set -eu

root=$PWD
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
trap 'exit 130' INT TERM

tar -cf - --exclude=./.git --exclude=./bin --exclude=node_modules . | tar -xf - -C "$copy"
cd "$copy"

# The generators never delete files. Without this, a file whose source has gone would pass.
grep -rl '^// Code generated .* DO NOT EDIT\.$' db graph/internal/exec | xargs rm -f

"$root/bin/tools/sqlc" generate
"$root/bin/tools/gqlgen"

stale=false
for dir in db graph; do
	diff -ru "$root/$dir" "$dir" || stale=true
done
if $stale; then
	echo 'Generated code is stale: run "make generate", and delete the generated files that it no longer writes.' >&2
	exit 1
fi

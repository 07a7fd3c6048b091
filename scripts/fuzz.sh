#!/bin/sh
# Runs each fuzz target for the given time, and stops at the
# first finding. Run it as "make fuzz", which starts the database that some need.
set -eu

git grep --untracked -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=': ' read -r file _ target; do
	echo "== $target"
	# Without -fuzzminimizetime, Go spends most of a short run shrinking inputs that did not fail.
	go test -vet=off "./$(dirname "$file")" -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 10x
done

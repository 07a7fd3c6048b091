// Package proptest runs property tests on the same inputs every time, so that a
// failure belongs to the change that caused it. To search further:
//
//	go test ./internal/shop/order -rapid.seed=0 -rapid.checks=100000
//
// Seed 0 is a fresh one on each run, and a failure prints the seed that repeats it.
package proptest

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// This runs after rapid has declared its flags and before the command line is
// parsed, so it sets only their defaults.
func init() {
	setDefault("rapid.seed", "RAPID_SEED", "1")
	setDefault("rapid.nofailfile", "RAPID_NOFAILFILE", "true") // the seed is enough
}

func setDefault(name, variable, value string) {
	if _, set := os.LookupEnv(variable); set {
		return
	}
	if err := flag.Set(name, value); err != nil {
		panic(err)
	}
}

// Check is [rapid.Check] with this package's defaults.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}

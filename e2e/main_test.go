//go:build full

package e2e

import (
	"path/filepath"
	"testing"

	_ "larder/internal/demo" // most of the binary, so that a change to it reruns these tests
	"larder/internal/dev/cluster"
)

// scratch holds the binary and the demos' data.
var scratch string

func TestMain(m *testing.M) {
	cluster.WithBinary(func(built string) {
		scratch = filepath.Dir(built)
		m.Run()
	})
}

func binary() string { return filepath.Join(scratch, "larder") }

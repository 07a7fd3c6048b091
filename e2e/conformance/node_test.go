//go:build full

package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"
)

// runNode runs a script with input as JSON on its standard input, and fails the
// test unless it exits with 0.
func runNode(t *testing.T, script string, input any) {
	t.Helper()
	// Go reruns a cached test only when files that it looked at itself change.
	for _, name := range []string{script, "package-lock.json", "node_modules"} {
		if _, err := os.Stat(name); err != nil {
			t.Fatalf("%v: run `make test`, which installs Node and the packages needed here", err)
		}
	}
	stdin, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "node", script)
	cmd.Stdin = bytes.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Fatalf("node %s: %v", script, err)
	}
}

package main

import (
	"os"
	"testing"
)

func TestRunPassesOnlyTestSettingsAndReturnsTheCode(t *testing.T) {
	// Under "make test", borrow its database rather than start another.
	t.Setenv("LARDER_DEV_DATABASE_URL", os.Getenv("LARDER_TEST_DATABASE_URL"))
	t.Setenv("LARDER_SECRET", "for the real shop")

	const script = `[ -n "$LARDER_TEST_DATABASE_URL" ] && [ -z "$LARDER_SECRET$LARDER_DEV_DATABASE_URL" ] && exit 7`
	code, err := run("/bin/sh", "-c", script)
	if code != 7 || err != nil {
		t.Errorf("run() = %d, %v; want 7", code, err)
	}
}

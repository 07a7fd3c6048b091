//go:build full

// Package ops_test tests, through the API, backups, restores, drills, the archive, and changing the secret.
package ops_test

import "larder/internal/dev/shoptest"

type (
	object = shoptest.Object
	enum   = shoptest.Enum
)

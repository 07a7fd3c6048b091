// Package catalog_test tests, through the API, products, their pictures, and uploaded files.
package catalog_test

import "larder/internal/dev/shoptest"

type (
	object = shoptest.Object
	enum   = shoptest.Enum
)

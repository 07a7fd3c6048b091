// Package delivery_test tests, through the API, packing, slots and zones, riders, pickup, and what
// customers and WeChat are told.
package delivery_test

import "larder/internal/dev/shoptest"

type (
	object = shoptest.Object
	enum   = shoptest.Enum
)

// Package people_test tests, through the API, customers and staff: signing in, privacy, reviews, points and rewards.
package people_test

import "larder/internal/dev/shoptest"

type (
	object = shoptest.Object
	enum   = shoptest.Enum
)

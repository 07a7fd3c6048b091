// Package checkout_test tests, through the API, the cart, placing and finding orders, coupons and flash sales.
package checkout_test

import "larder/internal/dev/shoptest"

type (
	object = shoptest.Object
	enum   = shoptest.Enum
)

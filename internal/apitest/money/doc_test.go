// Package money_test tests, through the API, payments, refunds, cancellations, after-sales, the bill and the books.
package money_test

import "larder/internal/dev/shoptest"

type (
	object = shoptest.Object
	enum   = shoptest.Enum
)

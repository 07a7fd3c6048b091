// Package stock_test tests, through the API, goods-in, cutting, adjustments, stocktakes and recalls.
package stock_test

import "larder/internal/dev/shoptest"

type (
	object = shoptest.Object
	enum   = shoptest.Enum
)

package money_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAnApprovalThatEndsAPackedOrderMustBeOfAllThatGoesBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	o := shop.Customer().Order(shop.Product(5000, 5).Times(2)).Pay().Pack()
	afterSale := o.OpenAfterSale()

	shop.ApproveAfterSale(afterSale, object{"amount": 2000}).Refused("INVALID", "input.amount")
	shop.ApproveAfterSale(afterSale, object{"amount": 0}).Refused("INVALID", "input.amount")
	o.WantStatus("PACKED").WantRefunds()

	shop.ApproveAfterSale(afterSale).Has("afterSale.amount", 10_000)
	shop.Work()
	o.WantStatus("CANCELLED").WantRefunds("10000 SUCCEEDED")
}

func TestWhatAnEarlierApprovalWithheldIsNotPaidUnasked(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	o := shop.Customer().Order(shop.Product(5000, 5).Times(2)).Pay().Pack()
	shop.ApproveAfterSale(o.OpenAfterSale(o.Units(0, 1)), object{"amount": 2000}).Has("afterSale.amount", 2000)
	last := o.OpenAfterSale(o.Units(0, 1))

	shop.ApproveAfterSale(last).Refused("INVALID", "input.amount")
	shop.ApproveAfterSale(last, object{"amount": 8001}).Refused("REFUND_TOO_LARGE")
	shop.ApproveAfterSale(last, object{"amount": 8000}).Has("afterSale.amount", 8000)

	shop.Work()
	o.WantStatus("CANCELLED").WantRefunds("2000 SUCCEEDED", "8000 SUCCEEDED")
}

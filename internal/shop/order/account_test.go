package order_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/order"
)

func lineID(i int) uuid.UUID { return uuid.UUID{byte(i + 1)} }

func line(quantity int, priceFen, discountFen int64) db.OrderItem {
	return db.OrderItem{Quantity: quantity, PriceFen: priceFen, DiscountFen: discountFen}
}

// units takes pairs of a line's index and a quantity.
func units(pairs ...int) (list []order.Units) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, order.Units{LineID: lineID(pair[0]), Quantity: pair[1]})
	}
	return list
}

// paid returns the account of an order that has just been paid in full.
func paid(deliveryFeeFen int64, lines ...db.OrderItem) *order.Account {
	total := deliveryFeeFen
	for i, l := range lines {
		lines[i].ID = lineID(i)
		total += l.PriceFen*int64(l.Quantity) - l.DiscountFen
	}
	o := db.Order{DeliveryFeeFen: deliveryFeeFen, TotalFen: total, PaidAt: new(time.Time)}
	return order.NewAccount(o, lines, nil, db.Payment{Status: db.PaymentStatusPaid, AmountFen: total})
}

func describe(refusals shop.Refusals) string {
	return strings.Join(rows.Map(refusals, func(r *shop.Refusal) string {
		return fmt.Sprintf("%s at %s", r.Code, strings.Join(r.Field, "."))
	}), ", ")
}

func wantRefund(t *testing.T, account *order.Account, list []order.Units, want int64) {
	t.Helper()
	if got, refused := account.Refund(list); got != want || refused != nil {
		t.Errorf("Refund = %d, %v; want %d", got, refused, want)
	}
}

func wantRefundable(t *testing.T, account *order.Account, wantQuantity int, wantFen int64) {
	t.Helper()
	if quantity, fen := account.Refundable(lineID(0)); quantity != wantQuantity || fen != wantFen {
		t.Errorf("%d units of the first line are refundable for %d, want %d for %d", quantity, fen, wantQuantity, wantFen)
	}
}

func TestRefund(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		account *order.Account
		refunds [][]order.Units
		want    []int64
	}{
		"each line returns its own share of the discount": {
			paid(0, line(1, 1995, 200), line(1, 1995, 200), line(1, 1995, 199)),
			[][]order.Units{units(2, 1), units(0, 1, 1, 1)},
			[]int64{1796, 3590},
		},
		"nothing is clawed back for falling under the coupon's minimum": {
			paid(0, line(1, 6000, 600), line(1, 4000, 400)),
			[][]order.Units{units(1, 1), units(0, 1)},
			[]int64{3600, 5400},
		},
		"the parts add up to the whole": {
			paid(0, line(3, 400, 200)),
			[][]order.Units{units(0, 1), units(0, 1), units(0, 1)},
			[]int64{333, 333, 334},
		},
		"the delivery fee comes back once, with the last line, even a free one": {
			paid(500, line(1, 1500, 1500), line(1, 3000, 0)),
			[][]order.Units{units(1, 1), units(0, 1), nil},
			[]int64{3000, 500, 0},
		},
		"an order that came to nothing": {
			paid(0, line(2, 750, 1500)),
			[][]order.Units{units(0, 2)},
			[]int64{0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i, list := range tt.refunds {
				wantRefund(t, tt.account, list, tt.want[i])
			}
			if tt.account.RetainedFen != 0 || tt.account.Remaining() != nil {
				t.Errorf("%d fen and %v are left", tt.account.RetainedFen, tt.account.Remaining())
			}
		})
	}
}

func TestRefusedRefundChangesNothing(t *testing.T) {
	t.Parallel()
	for want, list := range map[string][]order.Units{
		"NOT_FOUND at 1.lineId":                        units(0, 1, 7, 1),
		"INVALID at 1.lineId":                          units(0, 1, 0, 1),
		"INVALID at 0.quantity, INVALID at 1.quantity": units(0, 0, 1, -1),
		"REFUND_TOO_LARGE at 1.quantity":               units(1, 1, 0, 2),
	} {
		account := paid(0, line(2, 100, 0), line(1, 50, 0))
		wantRefund(t, account, units(0, 1), 100)

		if fen, refused := account.Refund(list); fen != 0 || describe(refused) != want {
			t.Errorf("Refund = %d, %s; want %s", fen, describe(refused), want)
		}
		if account.RetainedFen != 150 || !slices.Equal(account.Remaining(), units(0, 1, 1, 1)) {
			t.Errorf("%s left %d fen and %v", want, account.RetainedFen, account.Remaining())
		}
	}
}

func TestRefundOfAnAmountLeavesLessForTheUnits(t *testing.T) {
	t.Parallel()
	full := paid(500, line(2, 1000, 0))
	account := order.NewAccount(full.Order, full.Lines, nil, db.Payment{
		Status:    db.PaymentStatusPaid,
		AmountFen: 2500,
		OwedFen:   1200,
	})

	wantRefundable(t, account, 2, 1300)
	wantRefund(t, account, units(0, 1), 1000)
	wantRefund(t, account, units(0, 1), 300)
	wantRefundable(t, full, 2, 2000) // whose lines were copied
}

func TestUnpaidOrderHasNothingToRefund(t *testing.T) {
	t.Parallel()
	lines := paid(0, line(2, 1000, 0)).Lines
	account := order.NewAccount(db.Order{}, lines, nil, db.Payment{Status: db.PaymentStatusPending, AmountFen: 2000})

	wantRefundable(t, account, 0, 0)
	wantRefund(t, account, units(0, 2), 0)
}

func TestLessOpenAfterSalesCountsOnlyOpenOnes(t *testing.T) {
	t.Parallel()
	for status, left := range map[db.AfterSaleStatus]int{
		db.AfterSaleStatusApplied:        1,
		db.AfterSaleStatusAwaitingReturn: 1,
		db.AfterSaleStatusApproved:       3, // approving has already changed the lines
		db.AfterSaleStatusDone:           3,
		db.AfterSaleStatusRejected:       3,
		db.AfterSaleStatusWithdrawn:      3,
	} {
		t.Run(string(status), func(t *testing.T) {
			t.Parallel()
			account := paid(0, line(3, 1000, 0))
			account.AfterSales = []db.AfterSale{{
				Status: status, ItemIDs: []uuid.UUID{lineID(0)}, Quantities: []int{2}, AmountFen: 2000,
			}}

			wantRefundable(t, account.LessOpenAfterSales(), left, int64(left)*1000)
			wantRefundable(t, account, 3, 3000)
		})
	}
}

func TestLessOpenAfterSalesOnUnitsRefundedMeanwhile(t *testing.T) {
	t.Parallel()
	account := paid(0, line(3, 1000, 0))
	account.AfterSales = []db.AfterSale{{
		Status: db.AfterSaleStatusApplied, ItemIDs: []uuid.UUID{lineID(0)}, Quantities: []int{2}, AmountFen: 2000,
	}}
	wantRefund(t, account, units(0, 2), 2000)

	wantRefundable(t, account.LessOpenAfterSales(), 0, 0)
}

func drawAccount(t *rapid.T) *order.Account {
	lines := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) db.OrderItem {
		l := line(rapid.IntRange(1, 12).Draw(t, "quantity"), rapid.Int64Range(1, shop.MaxFen).Draw(t, "price"), 0)
		l.DiscountFen = rapid.Int64Range(0, l.PriceFen*int64(l.Quantity)).Draw(t, "discount")
		l.UnitGrams = rapid.Ptr(rapid.IntRange(1, 5000), true).Draw(t, "unit grams")
		return l
	}), 1, 4).Draw(t, "lines")
	return paid(rapid.Int64Range(0, 2000).Draw(t, "delivery fee"), lines...)
}

// drawUnits returns some of one line's remaining units, and the line's index.
func drawUnits(t *rapid.T, account *order.Account) ([]order.Units, int) {
	u := rapid.SampledFrom(account.Remaining()).Draw(t, "line")
	u.Quantity = rapid.IntRange(1, u.Quantity).Draw(t, "units")
	return []order.Units{u}, slices.IndexFunc(account.Lines, func(l db.OrderItem) bool { return l.ID == u.LineID })
}

func TestRefundsInAnyPartsFollowTheRunningTotal(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		account := drawAccount(t)
		refunded := make([]int64, len(account.Lines))
		for len(account.Remaining()) > 0 {
			list, i := drawUnits(t, account)
			fen, refused := account.Refund(list)
			refunded[i] += fen
			if len(account.Remaining()) == 0 {
				refunded[i] -= account.Order.DeliveryFeeFen
			}
			l := account.Lines[i]
			want := order.PaidFor(l) * int64(l.RefundedQty) / int64(l.Quantity)
			if refunded[i] != want || refused != nil {
				t.Fatalf("%d of %d units have brought back %d, %v; want %d",
					l.RefundedQty, l.Quantity, refunded[i], refused, want)
			}
		}
		if account.RetainedFen != 0 {
			t.Fatalf("%d fen are still retained", account.RetainedFen)
		}
	})
}

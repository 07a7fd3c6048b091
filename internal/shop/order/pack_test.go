package order_test

import (
	"testing"

	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
	"larder/internal/shop"
	"larder/internal/shop/order"
)

// pork is 2 × 500 g at 3980, 500 off: 7460 paid.
func pork() db.OrderItem {
	l := line(2, 3980, 500)
	l.UnitGrams = new(500)
	return l
}

func weighs(i, grams int) []order.Weight { return []order.Weight{{LineID: lineID(i), Grams: grams}} }

func TestPack(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		packing        order.Packing
		packed         int
		back, retained int64
	}{
		"not weighed":              {order.Packing{}, 2, 0, 7460},
		"exact":                    {order.Packing{Weights: weighs(0, 1000)}, 2, 0, 7460},
		"short":                    {order.Packing{Weights: weighs(0, 930)}, 2, 523, 6937},
		"over":                     {order.Packing{Weights: weighs(0, 1060)}, 2, 0, 7460},
		"at the tolerance":         {order.Packing{Weights: weighs(0, 700)}, 2, 2238, 5222},
		"far short, and confirmed": {order.Packing{Weights: weighs(0, 93), Confirmed: true}, 2, 6767, 693},
		"one missing":              {order.Packing{Missing: units(0, 1)}, 1, 3730, 3730},
		"one missing, one short":   {order.Packing{Missing: units(0, 1), Weights: weighs(0, 465)}, 1, 3730 + 262, 3468},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			account := paid(0, pork())

			if got, err := account.Pack(tt.packing); got != tt.back || err != nil {
				t.Fatalf("Pack = %d, %v; want %d", got, err, tt.back)
			}

			if got := *account.Lines[0].PackedQty; got != tt.packed {
				t.Errorf("%d units packed, want %d", got, tt.packed)
			}
			wantRefundable(t, account, tt.packed, tt.retained)
			wantRefund(t, account, account.Remaining(), tt.retained)
		})
	}
}

func TestPackRefuses(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		packing order.Packing
		want    string
	}{
		{order.Packing{Weights: weighs(0, 699)}, "NEEDS_CONFIRMATION at weights.0.grams"},
		{order.Packing{Weights: weighs(0, 1301)}, "NEEDS_CONFIRMATION at weights.0.grams"},
		{order.Packing{Weights: weighs(0, 1000), Missing: units(0, 1)}, "NEEDS_CONFIRMATION at weights.0.grams"},
		{order.Packing{Weights: weighs(0, 0), Confirmed: true}, "INVALID at weights.0.grams"},
		{order.Packing{Weights: weighs(7, 1000)}, "NOT_FOUND at weights.0.lineId"},
		{order.Packing{Weights: weighs(1, 1000)}, "INVALID at weights.0.lineId"},
		{order.Packing{Weights: weighs(0, 1000), Missing: units(0, 2)}, "INVALID at weights.0.lineId"},
		{order.Packing{Weights: append(weighs(0, 930), weighs(0, 930)...)}, "INVALID at weights.1.lineId"},
		{order.Packing{Missing: units(0, 3)}, "REFUND_TOO_LARGE at missing.0.quantity"},
	} {
		_, err := paid(0, pork(), line(1, 900, 0)).Pack(tt.packing)
		if got := describe(shop.RefusalsIn(err)); got != tt.want {
			t.Errorf("Pack(%+v): %s, want %s", tt.packing, got, tt.want)
		}
	}
}

func TestEverythingPaidComesBackHoweverItWasPacked(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		account := drawAccount(t)
		// More than was paid, so that the cap cannot hide a fen too many.
		const spare = 1000
		account.RetainedFen += spare

		if got := packAndRefundAll(t, account); got != account.Order.TotalFen || account.RetainedFen != spare {
			t.Fatalf("%d came back of %d, and %d is retained", got, account.Order.TotalFen, account.RetainedFen-spare)
		}
	})
}

func TestNoMoreComesBackThanIsRetained(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		account := drawAccount(t)
		retained := rapid.Int64Range(0, account.RetainedFen).Draw(t, "held")
		account.RetainedFen = retained

		if got := packAndRefundAll(t, account); got != retained || account.RetainedFen != 0 {
			t.Fatalf("%d came back of %d, and %d is retained", got, retained, account.RetainedFen)
		}
	})
}

// packAndRefundAll perhaps refunds some units, packs with any shortfall, and
// refunds the rest in any parts. It returns what came back in all.
func packAndRefundAll(t *rapid.T, account *order.Account) (back int64) {
	add := func(fen int64, err error) {
		if fen < 0 || account.RetainedFen < 0 || err != nil {
			t.Fatalf("%d came back, leaving %d: %v", fen, account.RetainedFen, err)
		}
		back += fen
	}
	refundSome := func() {
		list, i := drawUnits(t, account)
		quantity, offered := account.Refundable(list[0].LineID)
		fen, refused := account.Refund(list)
		add(fen, refused.Err())
		if len(account.Remaining()) > 0 && (fen > offered || list[0].Quantity == quantity && fen != offered) {
			t.Fatalf("line %d offered %d for %d units, and gave %d for %d", i, offered, quantity, fen, list[0].Quantity)
		}
	}

	// An order that is unpacked is packed again.
	for range rapid.IntRange(1, 3).Draw(t, "packings") {
		if len(account.Remaining()) > 0 && rapid.Bool().Draw(t, "refund before packing") {
			refundSome()
		}
		add(account.Pack(drawPacking(t, account)))
	}
	for len(account.Remaining()) > 0 {
		refundSome()
	}
	return back
}

func drawPacking(t *rapid.T, account *order.Account) order.Packing {
	packing := order.Packing{Confirmed: true}
	for i, l := range account.Lines {
		left := l.Quantity - l.RefundedQty
		missing := rapid.IntRange(0, left).Draw(t, "missing")
		if missing > 0 {
			packing.Missing = append(packing.Missing, units(i, missing)...)
		}
		if l.UnitGrams != nil && missing < left {
			promised := *l.UnitGrams * (left - missing)
			packing.Weights = append(packing.Weights, weighs(i, rapid.IntRange(1, promised*11/10).Draw(t, "grams"))...)
		}
	}
	return packing
}

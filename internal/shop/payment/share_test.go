package payment

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
)

func received(amountFen, owedFen int64) db.Payment {
	return db.Payment{Status: db.PaymentStatusPaid, AmountFen: amountFen, OwedFen: owedFen}
}

func TestShareRefund(t *testing.T) {
	t.Parallel()
	closed := db.Payment{Status: db.PaymentStatusClosed, AmountFen: 8260}
	withSurplus := db.Payment{Status: db.PaymentStatusPaid, AmountFen: 8260, SurplusFen: 3000, OwedFen: 3000}

	for name, tt := range map[string]struct {
		payments Payments
		fen      int64
		want     []int64 // nil if it must fail
	}{
		"one payment":             {Payments{received(5000, 1000)}, 413, []int64{413}},
		"in proportion":           {Payments{received(3000, 0), received(5260, 0)}, 413, []int64{150, 263}},
		"all that is left":        {Payments{received(3000, 150), received(5260, 263)}, 7847, []int64{2850, 4997}},
		"an odd fen":              {Payments{received(100, 0), received(100, 0)}, 1, []int64{0, 1}},
		"the next odd fen":        {Payments{received(100, 0), received(100, 1)}, 1, []int64{1, 0}},
		"the first is ahead":      {Payments{received(3000, 1000), received(5260, 0)}, 413, []int64{0, 413}},
		"the last is ahead":       {Payments{received(3000, 0), received(5260, 5260)}, 413, []int64{413, 0}},
		"a surplus has no weight": {Payments{received(3000, 0), withSurplus}, 413, []int64{150, 263}},
		"nor an unpaid payment":   {Payments{closed, received(8260, 0), closed}, 413, []int64{0, 413, 0}},
		"a free order":            {Payments{received(0, 0)}, 0, []int64{0}},
		"more than retained":      {Payments{received(3000, 2900), closed}, 101, nil},
		"no payment":              {nil, 1, nil},
	} {
		got, err := tt.payments.ShareRefund(tt.fen)
		if !slices.Equal(got, tt.want) || (err != nil) != (tt.want == nil) {
			t.Errorf("%s: shares = %v, %v; want %v", name, got, err, tt.want)
		}
	}
}

func drawPayments(t *rapid.T) (payments Payments) {
	for _, fen := range rapid.SliceOfN(rapid.Int64Range(1, 100_000), 1, 5).Draw(t, "amounts") {
		payments = append(payments, received(fen, 0))
	}
	return payments
}

// refundSome promises back any part of what the payments retain, and returns how much.
func refundSome(t *rapid.T, payments Payments) int64 {
	before := payments.RetainedFen()
	fen := rapid.Int64Range(0, before).Draw(t, "refund")
	shares, err := payments.ShareRefund(fen)
	if err != nil {
		t.Fatal(err)
	}
	for i, share := range shares {
		if share < 0 || share > retainedFen(payments[i]) {
			t.Fatalf("a payment that retains %d gives %d", retainedFen(payments[i]), share)
		}
		payments[i].OwedFen += share
	}
	if given := before - payments.RetainedFen(); given != fen {
		t.Fatalf("the shares of %d come to %d", fen, given)
	}
	return fen
}

func TestSharesAddUpWhateverWasRefundedOutside(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		payments := drawPayments(t)
		for i, p := range payments {
			payments[i].OwedFen = rapid.Int64Range(0, p.AmountFen).Draw(t, "outside")
		}
		refundSome(t, payments)
	})
}

func TestSeveralRefundsAreSharedAsOneOfTheirSum(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		untouched := drawPayments(t)
		payments := slices.Clone(untouched)
		var sum int64
		for range rapid.IntRange(1, 6).Draw(t, "refunds") {
			sum += refundSome(t, payments)
		}

		atOnce, err := untouched.ShareRefund(sum)
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range payments {
			deviation := p.OwedFen - sum*p.AmountFen/untouched.RetainedFen()
			if p.OwedFen != atOnce[i] || deviation < 0 || deviation >= int64(len(payments)) {
				t.Fatalf("payment %d gave %d, which is %d off its part; at once it gives %d",
					i, p.OwedFen, deviation, atOnce[i])
			}
		}
	})
}

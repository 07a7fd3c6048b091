package money_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"larder/internal/dev/proptest"
	"larder/internal/platform/money"
)

const huge = int64(1e15)

func TestParseYuan(t *testing.T) {
	for text, want := range map[string]int64{
		"19.90": 1990, "19.9": 1990, "19": 1900, "0.29": 29, "0.00": 0, "007.50": 750,
		"-0.05": -5, "-5.23": -523, "0.12000": 12, "92233720368547758.07": math.MaxInt64,
	} {
		if got, err := money.ParseYuan(text); got != want || err != nil {
			t.Errorf("ParseYuan(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "-", ".", "1.", ".5", "19.999", "19.899999999999999", "0.001", "1e2", "+1", "--1", "1.-5",
		" 1", "1\n", "¥25.80", "1,000", "１２", "NaN", "92233720368547758.08",
	} {
		if got, err := money.ParseYuan(text); err == nil {
			t.Errorf("ParseYuan(%q) = %d, want an error", text, got)
		}
	}
}

func TestYuan(t *testing.T) {
	for fen, want := range map[int64]string{
		0: "0.00", 5: "0.05", 1990: "19.90", -5: "-0.05", -523: "-5.23", math.MinInt64: "-92233720368547758.08",
	} {
		if got := money.Yuan(fen); got != want {
			t.Errorf("Yuan(%d) = %q, want %q", fen, got, want)
		}
	}
}

func TestYuanReadsBack(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		fen := rapid.Int64().Draw(t, "fen")
		if got, err := money.ParseYuan(money.Yuan(fen)); got != fen || err != nil {
			t.Fatalf("read back %d, %v", got, err)
		}
	})
}

func TestShare(t *testing.T) {
	for _, tt := range []struct {
		amount        int64
		weights, want []int64
	}{
		{599, []int64{1995, 1995, 1995}, []int64{200, 200, 199}},
		{1000, []int64{6000, 4000}, []int64{600, 400}},
		{1500, []int64{1500, 0}, []int64{1500, 0}},
		{1, []int64{1, 2}, []int64{0, 1}},
		{1, []int64{0, 1, 1}, []int64{0, 1, 0}},
		{5, []int64{0, 0}, []int64{0, 0}},
		{5, nil, nil},
		{huge, []int64{huge, huge, huge}, []int64{huge/3 + 1, huge / 3, huge / 3}},
		{huge, slices.Repeat([]int64{huge}, 20_000), slices.Repeat([]int64{huge / 20_000}, 20_000)},
	} {
		if got := money.Share(tt.amount, tt.weights); !slices.Equal(got, tt.want) {
			t.Errorf("Share(%d, %v) = %v, want %v", tt.amount, tt.weights, got, tt.want)
		}
	}
}

func TestSharesAddUpAndAreEachWithinAFen(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		amount := rapid.Int64Range(0, huge).Draw(t, "amount")
		weights := rapid.SliceOfN(rapid.Int64Range(0, huge), 0, 30).Draw(t, "weights")
		weights = append(weights, rapid.Int64Range(1, huge).Draw(t, "last weight"))

		shares := money.Share(amount, weights)

		if got := sum(shares); got != amount {
			t.Fatalf("shares %v add up to %d", shares, got)
		}
		for i, share := range shares {
			off := big.NewRat(weights[i], sum(weights))
			off.Mul(off, big.NewRat(amount, 1)).Sub(off, big.NewRat(share, 1))
			if off.Abs(off).Cmp(big.NewRat(1, 1)) >= 0 {
				t.Fatalf("share %d is %v fen from exact", i, off)
			}
		}
	})
}

func TestPortion(t *testing.T) {
	for _, tt := range []struct{ amount, part, whole, want int64 }{
		{7460, 930, 1000, 6937},
		{1000, 1, 3, 333},
		{1000, 2, 3, 666},
		{1000, 3, 3, 1000},
		{1000, 0, 0, 0},
		{-1000, 1, 3, -334},
		{huge, huge - 1, huge, huge - 1},
	} {
		if got := money.Portion(tt.amount, tt.part, tt.whole); got != tt.want {
			t.Errorf("Portion(%d, %d, %d) = %d, want %d", tt.amount, tt.part, tt.whole, got, tt.want)
		}
	}
}

func TestPercent(t *testing.T) {
	for _, tt := range []struct {
		amount  int64
		percent int
		want    int64
	}{
		{3 * 1995, 10, 599},
		{5984, 10, 598},
		{1, 50, 1},
		{1, 49, 0},
		{1990, 0, 0},
		{math.MaxInt64, 100, math.MaxInt64},
	} {
		if got := money.Percent(tt.amount, tt.percent); got != tt.want {
			t.Errorf("Percent(%d, %d) = %d, want %d", tt.amount, tt.percent, got, tt.want)
		}
	}
}

func sum(values []int64) (total int64) {
	for _, v := range values {
		total += v
	}
	return total
}

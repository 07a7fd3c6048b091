package money_test

import (
	"math/big"
	"strings"
	"testing"

	"larder/internal/platform/money"
)

func FuzzYuan(f *testing.F) {
	for _, text := range []string{
		"19.90", "-0.290", "007", "0.001", "1e2", "92233720368547758.07", "-92233720368547758.08",
	} {
		f.Add(text, int64(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, written int64) {
		if got, err := money.ParseYuan(money.Yuan(written)); got != written || err != nil {
			t.Errorf("%d came back as %d, %v", written, got, err)
		}

		fen, err := money.ParseYuan(text)
		if err != nil {
			return
		}
		exact, ok := new(big.Rat).SetString(text)
		if !ok || strings.Trim(text, "-.0123456789") != "" || exact.Cmp(big.NewRat(fen, 100)) != 0 {
			t.Errorf("%q was read as %d fen", text, fen)
		}
	})
}

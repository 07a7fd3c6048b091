package price_test

import (
	"testing"

	"larder/internal/shop/price"
)

func TestLowest(t *testing.T) {
	t.Parallel()
	const listFen = 1000
	fen := func(n int64) *int64 { return &n }
	for _, tt := range []struct {
		name          string
		member, flash *int64
		wantFen       int64
		wantSource    price.Source
	}{
		{"no offer", nil, nil, 1000, price.List},
		{"a member price", fen(900), nil, 900, price.Member},
		{"a flash price", nil, fen(800), 800, price.Flash},
		{"flash below member", fen(900), fen(800), 800, price.Flash},
		{"member below flash", fen(700), fen(800), 700, price.Member},
		{"flash equal to member", fen(800), fen(800), 800, price.Member},
		{"offers equal to the list price", fen(1000), fen(1000), 1000, price.List},
		{"the list price fell below both", fen(1100), fen(1200), 1000, price.List},
		{"the list price fell below the member price", fen(1100), fen(999), 999, price.Flash},
	} {
		got := price.Lowest(price.Candidates{ListFen: listFen, MemberFen: tt.member, FlashFen: tt.flash})
		if want := (price.Price{Fen: tt.wantFen, Source: tt.wantSource}); got != want {
			t.Errorf("%s: %+v, want %+v", tt.name, got, want)
		}
	}
}

package member

import (
	"strings"
	"testing"

	"larder/db"
	"larder/internal/shop"
)

func TestSpendingDecidesTheLevelAndItsPoints(t *testing.T) {
	levels := Levels{
		{Name: "silver", MinSpendFen: 10_000, PointsPercent: 150},
		{Name: "gold", MinSpendFen: 50_000, PointsPercent: 200},
	}
	name := func(l *db.MemberLevel) string {
		if l == nil {
			return ""
		}
		return l.Name
	}
	for _, tt := range []struct {
		levels        Levels
		spentFen      int64
		reached, next string
		percent       int
	}{
		{nil, 10_000, "", "", 100},
		{levels, 0, "", "silver", 100},
		{levels, 9_999, "", "silver", 100},
		{levels, 10_000, "silver", "gold", 150},
		{levels, 49_999, "silver", "gold", 150},
		{levels, 50_000, "gold", "", 200},
		{levels, shop.MaxFen, "gold", "", 200},
		{Levels{{Name: "everyone", MinSpendFen: 0, PointsPercent: 0}}, 0, "everyone", "", 0},
	} {
		reached, next := tt.levels.Around(tt.spentFen)
		if name(reached) != tt.reached || name(next) != tt.next {
			t.Errorf("%d fen is between %q and %q, want %q and %q",
				tt.spentFen, name(reached), name(next), tt.reached, tt.next)
		}
		if got := tt.levels.PointsPercent(tt.spentFen); got != tt.percent {
			t.Errorf("after %d fen, points are %d%%, want %d%%", tt.spentFen, got, tt.percent)
		}
	}
}

func TestTheTermsOfALevel(t *testing.T) {
	for _, tt := range []struct {
		level   db.MemberLevel
		refused string
	}{
		{db.MemberLevel{Name: "a"}, ""},
		{db.MemberLevel{Name: strings.Repeat("金", 100), MinSpendFen: shop.MaxFen, PointsPercent: 1000}, ""},
		{db.MemberLevel{Name: strings.Repeat("金", 101)}, "name"},
		{db.MemberLevel{Name: "a", MinSpendFen: shop.MaxFen + 1}, "minSpend"},
		{db.MemberLevel{Name: "a", PointsPercent: 1001}, "pointsPercent"},
		{db.MemberLevel{Name: " ", MinSpendFen: -1, PointsPercent: -1}, "name minSpend pointsPercent"},
	} {
		var fields []string
		for _, r := range shop.RefusalsIn(checkLevel(tt.level)) {
			fields = append(fields, r.Field...)
		}
		if got := strings.Join(fields, " "); got != tt.refused {
			t.Errorf("%+v: refused %q, want %q", tt.level, got, tt.refused)
		}
	}
}

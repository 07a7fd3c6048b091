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
	for _, c := range []struct {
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
		reached, next := c.levels.Around(c.spentFen)
		if name(reached) != c.reached || name(next) != c.next {
			t.Errorf("%d fen is between %q and %q, want %q and %q",
				c.spentFen, name(reached), name(next), c.reached, c.next)
		}
		if got := c.levels.PointsPercent(c.spentFen); got != c.percent {
			t.Errorf("after %d fen, points are %d%%, want %d%%", c.spentFen, got, c.percent)
		}
	}
}

func TestTheTermsOfALevel(t *testing.T) {
	for _, c := range []struct {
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
		for _, r := range shop.RefusalsIn(checkLevel(c.level)) {
			fields = append(fields, r.Field...)
		}
		if got := strings.Join(fields, " "); got != c.refused {
			t.Errorf("%+v: refused %q, want %q", c.level, got, c.refused)
		}
	}
}

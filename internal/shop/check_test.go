package shop_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"larder/internal/shop"
)

func TestCheck(t *testing.T) {
	t.Parallel()
	type check = func(*shop.Check) bool
	text := func(s string) check { return func(c *shop.Check) bool { return c.Text(s, 3, "f") } }
	optional := func(s *string) check { return func(c *shop.Check) bool { return c.OptionalText(s, 3, "f") } }
	code := func(s string) check { return func(c *shop.Check) bool { return c.Code(s, "f") } }
	count := func(n *int) check { return func(c *shop.Check) bool { return c.OptionalInt(n, 1, 9, "f") } }
	fen := func(n *int64) check { return func(c *shop.Check) bool { return c.OptionalFen(n, 1, "f") } }
	location := func(l *shop.Location) check { return func(c *shop.Check) bool { return c.Location(l, "f") } }
	year := func(y int) check {
		return func(c *shop.Check) bool { return c.Time(time.Date(y, 1, 1, 0, 0, 0, 0, time.UTC), "f") }
	}

	for want, checks := range map[string][]check{
		"": {
			text("五花肉"), optional(nil), optional(new("")), code("0017"), code("A 1"),
			count(nil), count(new(1)), count(new(9)), fen(nil), fen(new(int64(1))), fen(new(int64(shop.MaxFen))),
			location(nil), location(&shop.Location{Lat: -90, Lng: 180}), year(2000), year(2199),
		},
		"must not be empty":               {text(""), text(" \t\u3000"), code("")},
		"at most 3 characters":            {text("黑五花肉"), optional(new("abcd"))},
		"at most 64 characters":           {code(strings.Repeat("1", 65))},
		"cannot be stored":                {text("a\x00"), text("\xff"), optional(new("\x00"))},
		"start or end with a space":       {code(" 17"), code("17\u3000"), code("1\n7")},
		"between 1 and 9.":                {count(new(0)), count(new(10))},
		"between ¥0.01 and ¥100000000.00": {fen(new(int64(0))), fen(new(int64(shop.MaxFen + 1)))},
		"years 2000 and 2199":             {year(1), year(1999), year(2200)},
		"not valid coordinates": {
			location(&shop.Location{Lat: 121.5, Lng: 31.2}), location(&shop.Location{Lng: -180.1}),
			location(&shop.Location{Lat: math.NaN()}), location(&shop.Location{Lng: math.Inf(1)}),
		},
	} {
		for i, check := range checks {
			var c shop.Check
			ok := check(&c)
			if want == "" {
				if !ok || c.Err() != nil {
					t.Errorf("good input %d: %t, %v", i, ok, c.Err())
				}
				continue
			}
			if ok || len(c.Refusals) != 1 {
				t.Errorf("%q, input %d: %t, %v; want one refusal", want, i, ok, c.Err())
				continue
			}
			r := c.Refusals[0]
			worded := strings.Contains(r.English, want) && !strings.Contains(r.Chinese, "%")
			if r.Code != shop.Invalid || !strings.HasPrefix(r.Error(), "f: ") || !worded {
				t.Errorf("%q, input %d: %+v", want, i, *r)
			}
		}
	}
}

func TestCheckCollectsEveryRefusal(t *testing.T) {
	t.Parallel()
	var c shop.Check

	c.Text("", shop.MaxName, "name")
	c.Int(1, 1, 9, "lines", 0, "quantity")
	c.Int(0, 1, 9, "lines", 1, "quantity")

	want := "input.name: This must not be empty.\ninput.lines.1.quantity: This must be between 1 and 9."
	if got := shop.RefusalsIn(c.Err()).At("input").Error(); got != want {
		t.Errorf("refusals = %q, want %q", got, want)
	}
}

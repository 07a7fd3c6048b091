package reward

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larder/db"
	"larder/internal/shop"
)

var (
	now  = time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	soon = now.Add(time.Microsecond)
)

func TestWhoMayTakeTwoUnitsOfAReward(t *testing.T) {
	for name, tt := range map[string]struct {
		reward   db.Reward
		redeemed int
		want     error
	}{
		"the last two":           {db.Reward{Remaining: 2}, 50, nil},
		"one is left":            {db.Reward{Remaining: 1}, 0, errTooFew.With(1)},
		"stopped":                {db.Reward{Remaining: 2, Stopped: true}, 0, errNotOpen},
		"just before its start":  {db.Reward{Remaining: 2, StartsAt: &soon}, 0, errNotOpen},
		"at its start":           {db.Reward{Remaining: 2, StartsAt: &now}, 0, nil},
		"just before its end":    {db.Reward{Remaining: 2, EndsAt: &soon}, 0, nil},
		"at its end":             {db.Reward{Remaining: 2, EndsAt: &now}, 0, errNotOpen},
		"up to the limit":        {db.Reward{Remaining: 2, PerCustomer: new(3)}, 1, nil},
		"past the limit":         {db.Reward{Remaining: 2, PerCustomer: new(3)}, 2, errPerCustomerLimit.With(3)},
		"the limit before stock": {db.Reward{PerCustomer: new(1)}, 0, errPerCustomerLimit.With(1)},
		"the window before both": {db.Reward{PerCustomer: new(1), EndsAt: &now}, 0, errNotOpen},
	} {
		got := checkTake(tt.reward, tt.redeemed, 2, now)
		if diff := cmp.Diff(tt.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestTheTermsOfAReward(t *testing.T) {
	longAgo := now.AddDate(-100, 0, 0)
	for name, tt := range map[string]struct {
		reward  db.Reward
		taken   int
		refused string
	}{
		"the least":            {db.Reward{Points: 1, Quantity: 1, PerCustomer: new(1)}, 0, ""},
		"the most":             {db.Reward{Points: shop.MaxPoints, Quantity: shop.MaxQuantity}, 0, ""},
		"too little":           {db.Reward{PerCustomer: new(0)}, 0, "points quantity perCustomer"},
		"too many points":      {db.Reward{Points: shop.MaxPoints + 1, Quantity: 1}, 0, "points"},
		"as many as are taken": {db.Reward{Points: 1, Quantity: 3}, 3, ""},
		"fewer than are taken": {db.Reward{Points: 1, Quantity: 2}, 3, "quantity"},
		"the shortest window":  {db.Reward{Points: 1, Quantity: 1, StartsAt: &now, EndsAt: &soon}, 0, ""},
		"an empty window":      {db.Reward{Points: 1, Quantity: 1, StartsAt: &now, EndsAt: &now}, 0, "endsAt"},
		"a mistyped start":     {db.Reward{Points: 1, Quantity: 1, StartsAt: &longAgo, EndsAt: &now}, 0, "startsAt"},
		"a mistyped end":       {db.Reward{Points: 1, Quantity: 1, EndsAt: &longAgo}, 0, "endsAt"},
	} {
		var fields []string
		for _, r := range shop.RefusalsIn(checkTerms(tt.reward, tt.taken)) {
			fields = append(fields, r.Field...)
		}
		if got := strings.Join(fields, " "); got != tt.refused {
			t.Errorf("%s: refused %q, want %q", name, got, tt.refused)
		}
	}
}

func TestWhatARedemptionsStatusMeans(t *testing.T) {
	for status, want := range map[db.RedemptionStatus]struct{ granted, ended bool }{
		db.RedemptionStatusPending:   {},
		db.RedemptionStatusConfirmed: {granted: true},
		db.RedemptionStatusCompleted: {granted: true},
		db.RedemptionStatusCancelled: {ended: true},
		db.RedemptionStatusTimedOut:  {ended: true},
	} {
		r := db.Redemption{Status: status}
		if IsGranted(r) != want.granted || EndedWithoutReward(r) != want.ended {
			t.Errorf("%s: granted %t and ended %t, want %+v", status, IsGranted(r), EndedWithoutReward(r), want)
		}
	}
}

package people_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

func (m mall) wantDiscrepancy(t *testing.T, what string) {
	t.Helper()
	found := m.CheckBooks().OK().Get("discrepancies.#.what")
	if !slices.ContainsFunc(found.Array(), func(r gjson.Result) bool { return r.String() == what }) {
		t.Errorf("the check found %s, want %q", found, what)
	}
}

func TestEachPlantedFaultIsRepairedOnceWithAnAlert(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, fault, named, kind string
		want                     [3]string
		available, consumed      int
		total                    int
	}{
		{
			"a lost deadline", "DELETE FROM outbox_events", "", "OVERDUE",
			[3]string{"TIMED_OUT", "UNFROZEN", "RELEASED"},
			1000, 0, 5,
		},
		{
			"confirmed with its stock locked", "UPDATE redemptions SET status = 'confirmed'",
			"units locked in batches", "STOCK_LOCKED",
			[3]string{"CONFIRMED", "CONSUMED", "DEDUCTED"},
			800, 200, 3,
		},
		{
			"cancelled with its stock locked", "UPDATE redemptions SET status = 'cancelled'",
			"units with stock locked", "STOCK_LOCKED",
			[3]string{"CANCELLED", "UNFROZEN", "RELEASED"},
			1000, 0, 5,
		},
		{
			"cancelled with its points frozen",
			"UPDATE redemptions SET status = 'cancelled', stock_status = 'released'; UPDATE rewards SET remaining = quantity",
			"units with points frozen", "POINTS_FROZEN",
			[3]string{"CANCELLED", "UNFROZEN", "RELEASED"},
			1000, 0, 5,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			m := newMall(t, needsApproval)
			m.Log.Expect("was repaired")
			redemption := m.buyer.Redeem(m.reward, 2)
			m.Work() // a new shop checks its books at once
			m.Exec(test.fault)
			if test.named != "" {
				m.wantDiscrepancy(t, test.named)
			}
			for range 3 {
				m.AdvanceAndWork(15 * time.Minute)
			}
			redemption.Want(test.want[0], test.want[1], test.want[2])
			m.buyer.WantPoints(test.available, 0, test.consumed)
			m.WantStock(m.ribs.BatchNo, test.total, 0)
			m.Owner.Query("redemptionRepairs { totalCount nodes { kind redemption { id } } }").
				Has("totalCount", 1, "nodes.0.kind", test.kind, "nodes.0.redemption.id", redemption.ID)
			if alerts := strings.Count(m.Log.String(), `level=ERROR msg="a redemption was repaired"`); alerts != 1 {
				t.Errorf("%d alerts, want 1", alerts)
			}
		})
	}
}

func TestEachKindOfDriftInPointsIsNamed(t *testing.T) {
	t.Parallel()
	m := newMall(t, needsApproval)
	m.buyer.Order(m.ribs.Times(1)).Pay().Pack().Deliver(m.Rider()).Complete()
	m.buyer.Redeem(m.reward, 1)
	m.Owner.Mutate("redemptionConfirm(id: ?)", m.buyer.Redeem(m.reward, 2).ID).OK()

	for _, f := range []struct{ table, column, where, what string }{
		{"users", "points_available", "true", "available points against the log"},
		{"users", "points_frozen", "true", "frozen points against the log"},
		{"users", "points_consumed", "true", "consumed points against the log"},
		{"users", "spent_fen", "true", "spending against orders"},
		{"redemptions", "unit_points", "status = 'pending'", "frozen points against redemptions"},
		{"redemptions", "unit_points", "status = 'confirmed'", "consumed points against redemptions"},
		{"redemptions", "refunded_qty", "status = 'confirmed'", "units with points consumed"},
		{"inventory_locks", "quantity", "quantity > 1", "units deducted from batches"},
		{"order_earnings", "spent_fen", "true", "spending against money kept"},
		{"points_logs", "available", "cause = 'order'", "points earned against spending"},
		{"rewards", "remaining", "true", "units taken against redemptions"},
	} {
		change := fmt.Sprintf("UPDATE %s SET %s = %[2]s + $1 WHERE %s", f.table, f.column, f.where)
		m.Exec(change, 1)
		m.wantDiscrepancy(t, f.what)
		m.Exec(change, -1)
	}
}

func TestACompletedOrderThatNeverEarnedIsNamed(t *testing.T) {
	t.Parallel()
	m := newMall(t)
	m.Unbalanced = true
	m.buyer.Order(m.ribs.Times(1)).Pay().Pack().Deliver(m.Rider())
	m.Exec("UPDATE orders SET status = 'completed', completed_at = delivered_at")
	m.wantDiscrepancy(t, "spending against money kept")
}

// The counters are the whole process's, so this test runs beside no other.
func TestRepairsAndIllegalMovesAreCounted(t *testing.T) {
	m := newMall(t, needsApproval)
	m.Log.Expect("was repaired")
	m.Log.Expect("illegal move")
	const (
		overdue = `larder_redemption_repairs_total{kind="overdue"}`
		frozen  = `larder_redemption_repairs_total{kind="points_frozen"}`
		illegal = `larder_illegal_moves_total{from="timed_out",machine="redemption",to="confirmed"}`
	)
	m.Work()
	before := m.Metrics()
	if _, published := before[overdue]; !published {
		t.Error("the counter is absent until the first repair, which an alert on its increase would miss")
	}

	redemption := m.buyer.Redeem(m.reward, 1)
	m.Exec("DELETE FROM outbox_events")
	m.AdvanceAndWork(time.Hour)
	m.AdvanceAndWork(time.Hour)
	m.Owner.Mutate("redemptionConfirm(id: ?)", redemption.ID).Refused("WRONG_STATE")

	after := m.Metrics()
	for series, want := range map[string]float64{overdue: 1, frozen: 0, illegal: 1} {
		if got := after[series] - before[series]; got != want {
			t.Errorf("%s rose by %v, want %v", series, got, want)
		}
	}
}

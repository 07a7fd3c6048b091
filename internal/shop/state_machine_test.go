package shop_test

import (
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
	"larder/internal/shop"
	"larder/internal/shop/coupon"
	"larder/internal/shop/delivery"
	"larder/internal/shop/notice"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
	"larder/internal/shop/review"
	"larder/migrations"
)

func TestOrderStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, order.StateMachine, "order_status", db.OrderStatusCreated,
		db.OrderStatusCompleted, db.OrderStatusCancelled)
}

func TestAfterSaleStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, order.AfterSaleStateMachine, "after_sale_status", db.AfterSaleStatusApplied,
		db.AfterSaleStatusDone, db.AfterSaleStatusRejected, db.AfterSaleStatusWithdrawn)
}

func TestPaymentStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, payment.StateMachine, "payment_status", db.PaymentStatusPending, db.PaymentStatusPaid)
}

func TestRefundStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, payment.RefundStateMachine, "refund_status", db.RefundStatusPending,
		db.RefundStatusSucceeded, db.RefundStatusClosed, db.RefundStatusSettledOffline)
}

func TestCouponStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, coupon.StateMachine, "coupon_status", db.CouponStatusUnused, db.CouponStatusExpired)
}

func TestTaskStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, delivery.TaskStateMachine, "task_status", db.TaskStatusPending,
		db.TaskStatusDelivered, db.TaskStatusCancelled)
}

func TestReviewStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, review.StateMachine, "review_status", db.ReviewStatusScreening, db.ReviewStatusWithdrawn)
}

func TestShippingStateMachine(t *testing.T) {
	t.Parallel()
	checkMachine(t, notice.ShippingStateMachine, "shipping_status", db.ShippingStatusPending,
		db.ShippingStatusReported, db.ShippingStatusRefunded, db.ShippingStatusDismissed)
}

// checkMachine checks that a machine has exactly the states of a PostgreSQL enum, and tries random moves on it.
func checkMachine[State ~string](
	t *testing.T, machine shop.StateMachine[State], enum string, start State, finals ...State,
) {
	t.Helper()
	states := enumValues[State](t, enum)
	if got := reachable(machine, start); !slices.Equal(got, states) {
		t.Errorf("reachable states = %v, want %v", got, states)
	}
	for _, state := range states {
		if !slices.ContainsFunc(reachable(machine, state), func(s State) bool { return slices.Contains(finals, s) }) {
			t.Errorf("no final state can be reached from %s", state)
		}
	}

	proptest.Check(t, func(t *rapid.T) {
		state := rapid.SampledFrom(states).Draw(t, "from")
		for _, to := range rapid.SliceOfN(rapid.SampledFrom(states), 1, 30).Draw(t, "moves") {
			from := state
			refused := func() float64 {
				n, err := shop.IllegalMoves(machine.Name, string(from), string(to))
				if err != nil {
					t.Fatal(err)
				}
				return n
			}
			before := refused()

			err := machine.Move(&state, to)

			counted := refused() - before
			switch {
			case !slices.Contains(machine.Moves[from], to):
				if state != from || counted != 1 || !errors.Is(err, machine.Refusal) || machine.Refusal == nil {
					t.Fatalf("illegal move from %s to %s: now %s, counted %v, error %v", from, to, state, counted, err)
				}
			case slices.Contains(finals, from):
				t.Fatalf("%s is final, yet moves to %s", from, to)
			case state != to || counted != 0 || err != nil:
				t.Fatalf("legal move from %s to %s: now %s, counted %v, error %v", from, to, state, counted, err)
			}
		}
	})
}

func reachable[State ~string](machine shop.StateMachine[State], from State) []State {
	seen := map[State]bool{}
	for next := []State{from}; len(next) > 0; next = next[1:] {
		if !seen[next[0]] {
			seen[next[0]] = true
			next = append(next, machine.Moves[next[0]]...)
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// enumValues returns, sorted, the values that the migrations give an enum.
func enumValues[State ~string](t *testing.T, enum string) (values []State) {
	t.Helper()
	files, err := fs.Glob(migrations.FS, "*.sql")
	if err != nil {
		t.Fatal(err)
	}
	statement := regexp.MustCompile(`TYPE ` + enum + `\s+(AS ENUM|ADD VALUE)[^;]*`)
	quoted := regexp.MustCompile(`'(\w+)'`)
	for _, file := range files {
		text, err := fs.ReadFile(migrations.FS, file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range quoted.FindAllSubmatch(slices.Concat(statement.FindAll(text, -1)...), -1) {
			values = append(values, State(match[1]))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

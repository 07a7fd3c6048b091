package order

import (
	"context"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

const (
	// Checkout reads every line of a customer's unpaid orders, so their number has a ceiling.
	maxUnpaidOrders = 100
	maxLapses       = 1000
	maxPauseMinutes = 24 * 60
)

// UpdateRules lets edit change what one customer may hold unpaid, and what follows their lapses.
// Orders that have been placed, and pauses that have begun, stand.
func UpdateRules(ctx context.Context, env *shop.Env, by shop.Actor, version *int, edit func(*db.OrderRule)) (db.OrderRule, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.OrderRule, error) {
		before, err := tx.OrderRulesLock(ctx)
		if err != nil {
			return before, err
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return before, err
		}
		r := before
		edit(&r)
		if err := checkRules(r); err != nil {
			return before, err
		}
		after, err := tx.OrderRulesSave(ctx, db.OrderRulesSaveParams{
			UnpaidOrders: r.UnpaidOrders, UnpaidUnits: r.UnpaidUnits,
			UnpaidProductUnits: r.UnpaidProductUnits, UnpaidProductPercent: r.UnpaidProductPercent,
			LapsesBeforePause: r.LapsesBeforePause, PauseMinutes: r.PauseMinutes,
		})
		if err != nil {
			return before, err
		}
		return after, audit.Record(ctx, tx, audit.Entry{Action: "orderRulesUpdate", Target: "orderRules:unpaid", Before: before, After: after})
	})
}

func checkRules(r db.OrderRule) error {
	var c shop.Check
	c.Int(r.UnpaidOrders, 1, maxUnpaidOrders, "unpaidOrders")
	c.Int(r.UnpaidUnits, 1, shop.MaxQuantity, "unpaidUnits")
	c.Int(r.UnpaidProductUnits, 1, shop.MaxQuantity, "unpaidProductUnits")
	c.Int(r.UnpaidProductPercent, 0, 100, "unpaidProductPercent")
	c.Int(r.LapsesBeforePause, 1, maxLapses, "lapsesBeforePause")
	c.Int(r.PauseMinutes, 0, maxPauseMinutes, "pauseMinutes")
	return c.Err()
}

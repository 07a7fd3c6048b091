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

// UpdateRules lets edit change how much one customer may have unpaid, and the pause that follows their lapses.
// Orders that have been placed, and pauses that have begun, stand.
func UpdateRules(
	ctx context.Context, env *shop.Env, by shop.Actor, version *int, edit func(*db.OrderRule),
) (db.OrderRule, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.OrderRule, error) {
		before, err := tx.OrderRulesLock(ctx)
		if err != nil {
			return before, err
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return before, err
		}
		rules := before
		edit(&rules)
		if err := checkRules(rules); err != nil {
			return before, err
		}
		after, err := tx.OrderRulesSave(ctx, db.OrderRulesSaveParams{
			UnpaidOrders: rules.UnpaidOrders, UnpaidUnits: rules.UnpaidUnits,
			UnpaidProductUnits: rules.UnpaidProductUnits, UnpaidProductPercent: rules.UnpaidProductPercent,
			LapsesBeforePause: rules.LapsesBeforePause, PauseMinutes: rules.PauseMinutes,
		})
		if err != nil {
			return before, err
		}
		return after, audit.Record(ctx, tx, audit.Entry{
			Action: "orderRulesUpdate",
			Target: "orderRules:unpaid",
			Before: before,
			After:  after,
		})
	})
}

func checkRules(rules db.OrderRule) error {
	var c shop.Check
	c.Int(rules.UnpaidOrders, 1, maxUnpaidOrders, "unpaidOrders")
	c.Int(rules.UnpaidUnits, 1, shop.MaxQuantity, "unpaidUnits")
	c.Int(rules.UnpaidProductUnits, 1, shop.MaxQuantity, "unpaidProductUnits")
	c.Int(rules.UnpaidProductPercent, 0, 100, "unpaidProductPercent")
	c.Int(rules.LapsesBeforePause, 1, maxLapses, "lapsesBeforePause")
	c.Int(rules.PauseMinutes, 0, maxPauseMinutes, "pauseMinutes")
	return c.Err()
}

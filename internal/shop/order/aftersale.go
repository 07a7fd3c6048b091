package order

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// A claim is an after-sale: a request for a refund or a return, or a complaint.

// ErrNoAfterSale refuses a claim that does not exist, or is another customer's.
var ErrNoAfterSale = shop.Refuse(shop.NotFound, "售后单不存在", "There is no such after-sale.").At("id")

// AfterSaleStateMachine is the state machine of a claim. It is approved while its refund is on the way.
var AfterSaleStateMachine = shop.StateMachine[db.AfterSaleStatus]{
	Name:    "after_sale",
	Refusal: shop.Refuse(shop.WrongState, "售后单当前不能这样操作", "This cannot be done to the after-sale in its present state."),
	Moves: map[db.AfterSaleStatus][]db.AfterSaleStatus{
		db.AfterSaleStatusApplied: {
			db.AfterSaleStatusAwaitingReturn, db.AfterSaleStatusApproved, db.AfterSaleStatusRejected, db.AfterSaleStatusWithdrawn,
		},
		db.AfterSaleStatusAwaitingReturn: {db.AfterSaleStatusApproved, db.AfterSaleStatusRejected, db.AfterSaleStatusWithdrawn},
		db.AfterSaleStatusApproved:       {db.AfterSaleStatusDone},
	},
}

// IsAfterSaleOpen reports whether a claim still waits for a decision, or for the goods.
func IsAfterSaleOpen(claim db.AfterSale) bool {
	return AfterSaleStateMachine.Allows(claim.Status, db.AfterSaleStatusRejected)
}

// AfterSaleUnits returns the units that a claim is about.
func AfterSaleUnits(claim db.AfterSale) []Units {
	units := make([]Units, len(claim.ItemIDs))
	for i, id := range claim.ItemIDs {
		units[i] = Units{id, claim.Quantities[i]}
	}
	return units
}

// Grant marks a claim's units as refunded, as far as they still can be. It
// returns them, what the claim is worth now, and the most that staff may give for it.
// Unassigned money counts towards both amounts: see [Account.Offset].
func (a *Account) Grant(claim db.AfterSale) (units []Units, fen, most int64) {
	if claim.Type == db.AfterSaleTypeComplaint {
		return nil, 0, a.RetainedFen + a.UnassignedFen
	}
	if len(claim.ItemIDs) == 0 {
		a.takeWithUnassigned(func() { fen = a.take(claim.AmountFen) })
		return nil, fen, fen
	}
	for _, u := range AfterSaleUnits(claim) {
		// Some may have been found missing at packing since, and refunded then.
		if left, _ := a.Refundable(u.LineID); left > 0 {
			units = append(units, Units{u.LineID, min(u.Quantity, left)})
		}
	}
	a.takeWithUnassigned(func() {
		fen, _ = a.Refund(units) // cannot refuse: the units were checked when the claim was opened
	})
	// A claim that was opened for less, because no more was left, has allowed for that much already.
	if beyond := fen - claim.AmountFen; beyond > 0 {
		fen = claim.AmountFen + a.Offset(beyond)
	}
	return units, fen, fen
}

// GrantTerms are what granting a claim comes to.
type GrantTerms struct {
	Units []Units
	// WorthFen is granted unless staff name an amount, and MostFen is the most that they may name.
	WorthFen, MostFen int64
	// EndsOrder says that nothing is left to hand over, so that the order is cancelled.
	EndsOrder bool
}

// GrantTerms is [Account.Grant], with what follows for the order.
func (a *Account) GrantTerms(claim db.AfterSale) (t GrantTerms) {
	heldFen := a.RetainedFen
	t.Units, t.WorthFen, t.MostFen = a.Grant(claim)
	t.EndsOrder = len(a.Remaining()) == 0 && StateMachine.Allows(a.Order.Status, db.OrderStatusCancelled)
	if t.EndsOrder {
		// Cancelling gives back all that is held, so the grant must be of just that.
		t.MostFen = heldFen + a.UnassignedFen
	}
	return t
}

// A GrantPreview is what staff are shown before they grant a claim.
type GrantPreview struct {
	// Fen is the amount to grant, and OutsideFen the part of it that has been refunded outside Larder already.
	Fen, OutsideFen int64
	EndsOrder       bool
}

// PreviewGrant leaves the account as it is.
func (a *Account) PreviewGrant(claim db.AfterSale) GrantPreview {
	trial := *a
	trial.Lines = slices.Clone(a.Lines)
	terms := trial.GrantTerms(claim)
	fen := terms.WorthFen
	if terms.EndsOrder {
		fen = terms.MostFen
	}
	return GrantPreview{Fen: fen, OutsideFen: min(fen, trial.UnassignedFen), EndsOrder: terms.EndsOrder}
}

// AddAfterSale opens a claim on a locked order.
func AddAfterSale(ctx context.Context, tx *shop.Tx, o db.Order, kind db.AfterSaleType, units []Units, fen int64, reason string) (db.AfterSale, error) {
	claim, err := tx.AfterSaleAdd(ctx, db.AfterSaleAddParams{
		ID: shop.NewID(), OrderID: o.ID, UserID: o.UserID, Type: kind, Reason: reason, AmountFen: fen, CreatedAt: tx.Now,
		ItemIDs:    rows.Map(units, func(u Units) uuid.UUID { return u.LineID }),
		Quantities: rows.Map(units, func(u Units) int { return u.Quantity }),
	})
	if err != nil {
		return claim, err
	}
	return claim, AddToTimeline(ctx, tx, o, TimelineEntry{Kind: db.OrderEventKindAfterSaleApplied, Note: &reason, AmountFen: &fen})
}

// LockAfterSale returns a claim that the actor may see, with its order, locked.
func LockAfterSale(ctx context.Context, tx *shop.Tx, id uuid.UUID) (db.AfterSale, db.Order, error) {
	mine := db.AfterSaleGetParams{ID: id, UserID: tx.By.Scope()}
	claim, err := tx.AfterSaleGet(ctx, mine)
	if err != nil {
		return claim, db.Order{}, shop.IfMissing(err, ErrNoAfterSale)
	}
	o, err := tx.OrderLock(ctx, claim.OrderID)
	if err != nil {
		return claim, o, err
	}
	claim, err = tx.AfterSaleGet(ctx, mine) // as it is now that it cannot change
	return claim, o, err
}

var claimEntries = map[db.AfterSaleStatus]db.OrderEventKind{
	db.AfterSaleStatusAwaitingReturn: db.OrderEventKindReturnRequested,
	db.AfterSaleStatusApproved:       db.OrderEventKindAfterSaleApproved,
	db.AfterSaleStatusRejected:       db.OrderEventKindAfterSaleRejected,
	db.AfterSaleStatusWithdrawn:      db.OrderEventKindAfterSaleWithdrawn,
}

// MoveAfterSale takes a claim of a locked order to its next status, and saves it.
func MoveAfterSale(ctx context.Context, tx *shop.Tx, o db.Order, claim *db.AfterSale, to db.AfterSaleStatus) error {
	if err := AfterSaleStateMachine.Move(&claim.Status, to); err != nil {
		return err
	}
	// Being done is no decision, and the refund's own entry says it.
	if kind, ok := claimEntries[to]; ok {
		claim.DecidedAt = &tx.Now
		if err := AddToTimeline(ctx, tx, o, TimelineEntry{Kind: kind, Note: claim.StaffRemark}); err != nil {
			return err
		}
	}
	return tx.AfterSaleSave(ctx, db.AfterSaleSaveParams{
		ID: claim.ID, Status: claim.Status, AmountFen: claim.AmountFen,
		StaffRemark: claim.StaffRemark, Restocked: claim.Restocked, DecidedAt: claim.DecidedAt,
	})
}

// AddReply adds the actor's message to a claim of a locked order.
func AddReply(ctx context.Context, tx *shop.Tx, o db.Order, claim db.AfterSale, text string) error {
	if err := tx.AfterSaleReplyAdd(ctx, db.AfterSaleReplyAddParams{
		AfterSaleID: claim.ID, UserID: claim.UserID, FromStaff: tx.By.Role == shop.Staff, Text: text, CreatedAt: tx.Now,
	}); err != nil {
		return err
	}
	return AddToTimeline(ctx, tx, o, TimelineEntry{Kind: db.OrderEventKindAfterSaleReplied})
}

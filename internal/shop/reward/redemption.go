package reward

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/outbox"
)

var (
	// ErrNoRedemption refuses a redemption that does not exist, or is another customer's.
	ErrNoRedemption = shop.Refuse(shop.NotFound, "兑换记录不存在", "There is no such redemption.").At("id")

	errWrongState = shop.Refuse(shop.WrongState,
		"兑换当前不能这样操作",
		"This cannot be done to the redemption in its present state.")
)

// StateMachine is the state machine of a redemption, as people and its deadline move it.
var StateMachine = shop.StateMachine[db.RedemptionStatus]{
	Name:    "redemption",
	Refusal: errWrongState,
	Moves: map[db.RedemptionStatus][]db.RedemptionStatus{
		db.RedemptionStatusPending: {
			db.RedemptionStatusConfirmed,
			db.RedemptionStatusCancelled,
			db.RedemptionStatusTimedOut,
		},
	},
}

// ConfirmedStateMachine is the state machine of a confirmed redemption, which moves only with what becomes of its
// reward.
var ConfirmedStateMachine = shop.StateMachine[db.RedemptionStatus]{
	Name:    "redemption",
	Refusal: errWrongState,
	Moves: map[db.RedemptionStatus][]db.RedemptionStatus{
		db.RedemptionStatusConfirmed: {db.RedemptionStatusCompleted, db.RedemptionStatusCancelled},
	},
}

// PointsStateMachine is the state machine of a redemption's points.
var PointsStateMachine = shop.StateMachine[db.RedemptionPointsStatus]{
	Name:    "redemption_points",
	Refusal: errWrongState,
	Moves: map[db.RedemptionPointsStatus][]db.RedemptionPointsStatus{
		db.RedemptionPointsStatusFrozen:   {db.RedemptionPointsStatusConsumed, db.RedemptionPointsStatusUnfrozen},
		db.RedemptionPointsStatusConsumed: {db.RedemptionPointsStatusGivenBack},
	},
}

// StockStateMachine is the state machine of a redemption's goods or coupons.
var StockStateMachine = shop.StateMachine[db.RedemptionStockStatus]{
	Name:    "redemption_stock",
	Refusal: errWrongState,
	Moves: map[db.RedemptionStockStatus][]db.RedemptionStockStatus{
		db.RedemptionStockStatusLocked:   {db.RedemptionStockStatusDeducted, db.RedemptionStockStatusReleased},
		db.RedemptionStockStatusDeducted: {db.RedemptionStockStatusReturned},
	},
}

// Move changes one of a redemption's statuses in memory. An illegal move raises an alert.
func Move[State ~string](
	ctx context.Context, tx *shop.Tx, id uuid.UUID, m shop.StateMachine[State], state *State, to State,
) error {
	err := m.Move(state, to)
	if err != nil {
		tx.Log.ErrorContext(ctx, "illegal move refused", "machine", m.Name, "redemption", id, "from", *state, "to", to)
	}
	return err
}

// IsGranted reports whether the customer is to have the reward.
func IsGranted(r db.Redemption) bool {
	return r.Status == db.RedemptionStatusConfirmed || r.Status == db.RedemptionStatusCompleted
}

// EndedWithoutReward reports whether a redemption has ended without its reward.
func EndedWithoutReward(r db.Redemption) bool {
	return r.Status == db.RedemptionStatusCancelled || r.Status == db.RedemptionStatusTimedOut
}

// Due is the event of a redemption's time to be confirmed running out.
type Due struct {
	RedemptionID uuid.UUID `json:"redemptionId"`
	At           time.Time `json:"-"`
}

func (Due) Topic() string       { return "redemption.due" }
func (e Due) Aggregate() string { return e.RedemptionID.String() }
func (e Due) DueAt() time.Time  { return e.At }

// AddRedemption writes a pending redemption, and schedules its deadline.
func AddRedemption(ctx context.Context, tx *shop.Tx, r db.RedemptionAddParams) (db.Redemption, error) {
	added, err := tx.RedemptionAdd(ctx, r)
	if err != nil {
		return added, err
	}
	return added, outbox.Add(ctx, tx, Due{r.ID, r.ConfirmBy})
}

// SaveRedemption writes a locked redemption.
func SaveRedemption(ctx context.Context, tx *shop.Tx, r db.Redemption) error {
	return tx.RedemptionSave(ctx, db.RedemptionSaveParams{
		ID: r.ID, Status: r.Status, PointsStatus: r.PointsStatus, StockStatus: r.StockStatus, RefundedQty: r.RefundedQty,
	})
}

// RecordRepair records, for staff, that a redemption had to be put right.
func RecordRepair(ctx context.Context, tx *shop.Tx, id uuid.UUID, kind db.RepairKind) error {
	return tx.RedemptionRepairAdd(ctx, db.RedemptionRepairAddParams{
		ID:           shop.NewID(),
		RedemptionID: id,
		Kind:         kind,
		CreatedAt:    tx.Now,
	})
}

package inventory

import (
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/rollup"
)

// Movements say what can be sold, and change when an order is placed or paid. Outflows say what has really left
// the shelf: packed, cut, sent or lost. They carry a batch's cost, and with what is on the shelf add up to all of it.

// An outflow is some of a batch leaving the shelf or, with a negative quantity, coming back to it.
type outflow struct {
	Allocation
	kind db.OutflowKind
	// These are the nil UUID where they do not apply.
	orderID, lineID, cuttingID, transferID uuid.UUID
}

// sell records that a line's goods have left the shelf or, with a negative quantity, that they are back.
func (s *Stock) sell(orderID, lineID uuid.UUID, allocation Allocation) {
	s.outflows = append(s.outflows, outflow{
		Allocation: allocation, kind: db.OutflowKindSale, orderID: orderID, lineID: lineID,
	})
}

// adjust lowers a batch's total by an outflow that is no sale.
func (s *Stock) adjust(out outflow, cause db.AdjustmentCause, note string) {
	s.move(Allocation{out.BatchID, -out.Quantity}, db.MovementTypeAdjust, &out.orderID, &note)
	if cause != "" {
		s.movements.Causes[len(s.movements.Causes)-1] = new(string(cause))
	}
	s.outflows = append(s.outflows, out)
}

// Adjust changes a batch's total, downwards by no more than what is unreserved.
func (s *Stock) Adjust(batchID uuid.UUID, delta int, cause db.AdjustmentCause, note string) {
	// Each cause is a kind of outflow too.
	s.adjust(outflow{Allocation: Allocation{batchID, -delta}, kind: db.OutflowKind(cause)}, cause, note)
}

// UseForCutting takes from a batch what a cutting uses, which must be unreserved.
func (s *Stock) UseForCutting(batchID uuid.UUID, quantity int, cuttingID uuid.UUID) {
	used := outflow{Allocation: Allocation{batchID, quantity}, kind: db.OutflowKindCut, cuttingID: cuttingID}
	s.adjust(used, db.AdjustmentCauseCut, "分割")
	s.showAtOnce = true
}

// WriteOff writes off goods that have just come back from one of an order's reservations.
func (s *Stock) WriteOff(o db.Order, from db.ReservationsByOrderRow, quantity int, note string, now time.Time) {
	lost := outflow{Allocation: Allocation{from.InventoryLock.BatchID, quantity}, orderID: o.ID}
	switch {
	case from.BatchStatus == db.BatchStatusRecalled:
		lost.kind = db.OutflowKindRecalled
	case !now.Before(from.ExpiresAt):
		lost.kind = db.OutflowKindExpired
	case o.PackedAt != nil:
		lost.kind = db.OutflowKindReturned
	default:
		lost.kind = db.OutflowKindLost
	}
	s.adjust(lost, "", note)
}

// queueOutflows appends the outflows that have been recorded to their batches' chains, dated at.
func (s *Stock) queueOutflows(queries *shop.Batch, at time.Time) {
	if len(s.outflows) == 0 {
		return
	}
	places := make([]int, len(s.outflows))
	for i := range places {
		places[i] = i
	}
	shop.QueueExec(queries, (*db.Queries).OutflowsAdd, db.OutflowsAddParams{
		Places:     places,
		StoreID:    s.storeID,
		At:         at,
		BatchIDs:   rows.Map(s.outflows, func(o outflow) uuid.UUID { return o.BatchID }),
		Kinds:      rows.Map(s.outflows, func(o outflow) string { return string(o.kind) }),
		Quantities: rows.Map(s.outflows, func(o outflow) int { return o.Quantity }),
		OrderIDs:   rows.Map(s.outflows, func(o outflow) uuid.UUID { return o.orderID }),
		ItemIDs:    rows.Map(s.outflows, func(o outflow) uuid.UUID { return o.lineID }),
		Cuttings:   rows.Map(s.outflows, func(o outflow) uuid.UUID { return o.cuttingID }),
		Transfers:  rows.Map(s.outflows, func(o outflow) uuid.UUID { return o.transferID }),
	})
	rollup.QueueMarkChanged(queries, s.storeID, at)
	s.outflows = nil
}

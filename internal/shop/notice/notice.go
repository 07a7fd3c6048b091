// Package notice keeps what the shop has to tell WeChat, and customers through it.
//
// It owns shipping_reports and notices. An order has at most one shipping
// report, which stays due until WeChat has it, the money has gone back, or
// staff dismiss it. A customer gets one notice of each thing that happens.
package notice

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/outbox"
)

// Due is the event of a notice waiting to be sent. It is an event of its own so
// that a failure at WeChat repeats nothing else, and nothing else repeats it.
type Due struct {
	ID uuid.UUID `json:"id"`
}

func (Due) Topic() string       { return "notice.due" }
func (e Due) Aggregate() string { return e.ID.String() }

// Add has a notice sent, unless the order has one of this kind on this subject.
func Add(ctx context.Context, tx *shop.Tx, o db.Order, kind db.NoticeKind, subject string) error {
	row := db.NoticeAddParams{
		ID:        shop.NewID(),
		OrderID:   o.ID,
		UserID:    o.UserID,
		Kind:      kind,
		Subject:   subject,
		CreatedAt: tx.Now,
	}
	added, err := tx.NoticeAdd(ctx, row)
	if err != nil {
		return err
	}
	if added == 0 {
		return nil
	}
	return outbox.Add(ctx, tx, Due{row.ID})
}

// Record stores what came of trying to send a pending notice.
func Record(ctx context.Context, tx *shop.Tx, id uuid.UUID, status db.NoticeStatus, failure error) error {
	return tx.NoticeSave(ctx, db.NoticeSaveParams{ID: id, Status: status, LastError: errorText(failure)})
}

func errorText(err error) *string {
	if err == nil {
		return nil
	}
	return new(err.Error())
}

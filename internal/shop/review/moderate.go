package review

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

// Show lets everyone see a review, whatever screening found. Safe to repeat.
func Show(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID) (db.Review, error) {
	return moderate(ctx, env, by, id, audit.Entry{Action: "reviewShow"}, func(tx *shop.Tx, r *db.Review) error {
		r.HiddenReason = nil
		return save(ctx, tx, r, db.ReviewStatusShown)
	})
}

// Hide leaves a review to its author and to staff. Safe to repeat.
func Hide(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, reason string) (db.Review, error) {
	var c shop.Check
	if !c.Text(reason, shop.MaxNote, "reason") {
		return db.Review{}, c.Err()
	}
	return moderate(ctx, env, by, id, audit.Entry{Action: "reviewHide", Reason: reason}, func(tx *shop.Tx, r *db.Review) error {
		r.HiddenReason = &reason
		return save(ctx, tx, r, db.ReviewStatusHidden)
	})
}

// Reply sets the shop's answer to a review or, with no text, removes it.
func Reply(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, version *int, text *string) (db.Review, error) {
	var c shop.Check
	if text != nil && !c.Text(*text, shop.MaxNote, "text") {
		return db.Review{}, c.Err()
	}
	return moderate(ctx, env, by, id, audit.Entry{Action: "reviewReply"}, func(tx *shop.Tx, r *db.Review) error {
		if r.Status == db.ReviewStatusWithdrawn {
			return StateMachine.Refusal
		}
		if err := shop.CheckVersion(version, r.Version); err != nil {
			return err
		}
		r.Version++
		if r.Reply, r.RepliedAt = text, nil; text != nil {
			r.RepliedAt = &tx.Now
		}
		return save(ctx, tx, r, r.Status)
	})
}

// moderate runs work on a locked review. The audit log gets only what staff
// can change: the customer's own words must be able to go when they do.
func moderate(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, entry audit.Entry, work func(*shop.Tx, *db.Review) error) (db.Review, error) {
	state := func(r db.Review) any { return map[string]any{"status": r.Status, "reply": r.Reply} }
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.Review, error) {
		r, err := lock(ctx, tx, id)
		if err != nil {
			return r, err
		}
		entry.Target, entry.Before = audit.Target("review", id), state(r)
		if err := work(tx, &r); err != nil {
			return r, err
		}
		entry.After = state(r)
		return r, audit.Record(ctx, tx, entry)
	})
}

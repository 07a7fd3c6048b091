// Package review keeps what customers say of the goods that they have received.
//
// It owns reviews and review_tallies. An order's line has at most one review,
// even after that is withdrawn, so a hidden one cannot be posted again. A
// product's tallies count exactly its shown reviews.
package review

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/outbox"
)

// The worst rating, and the best.
const (
	MinRating = 1
	MaxRating = 5
)

var (
	errNoReview = shop.Refuse(shop.NotFound, "评价不存在", "There is no such review.").At("id")
	errReviewed = shop.Refuse(shop.Taken, "该商品已评价过", "This line has been reviewed already.").At("lineId")
)

// StateMachine is the state machine of a review.
var StateMachine = shop.StateMachine[db.ReviewStatus]{
	Name:    "review",
	Refusal: shop.Refuse(shop.WrongState, "评价已被顾客撤回", "The customer has withdrawn this review."),
	Moves: map[db.ReviewStatus][]db.ReviewStatus{
		db.ReviewStatusScreening: {db.ReviewStatusShown, db.ReviewStatusHeld, db.ReviewStatusHidden, db.ReviewStatusWithdrawn},
		db.ReviewStatusHeld:      {db.ReviewStatusShown, db.ReviewStatusHidden, db.ReviewStatusWithdrawn},
		db.ReviewStatusShown:     {db.ReviewStatusHidden, db.ReviewStatusWithdrawn},
		db.ReviewStatusHidden:    {db.ReviewStatusShown, db.ReviewStatusWithdrawn},
	},
}

// Written is the event of a review waiting to be screened.
type Written struct {
	ReviewID uuid.UUID `json:"reviewId"`
}

func (Written) Topic() string       { return "review.written" }
func (e Written) Aggregate() string { return e.ReviewID.String() }

// Add writes the review of a line. Nobody else sees it until it has been screened.
func Add(ctx context.Context, tx *shop.Tx, line db.OrderItem, rating int, text *string, hasPhotos bool) (db.Review, error) {
	if err := checkReview(rating, text); err != nil {
		return db.Review{}, err
	}
	if text != nil && strings.TrimSpace(*text) == "" {
		text = nil
	}
	r, err := tx.ReviewAdd(ctx, db.ReviewAddParams{
		ID: shop.NewID(), UserID: line.UserID, OrderID: line.OrderID, ItemID: line.ID, ProductID: line.ProductID,
		Rating: rating, Text: text, HasPhotos: hasPhotos, CreatedAt: tx.Now,
	})
	if err != nil {
		return r, shop.IfDuplicate(err, errReviewed)
	}
	return r, outbox.Add(ctx, tx, Written{r.ID})
}

func checkReview(rating int, text *string) error {
	var c shop.Check
	c.Int(rating, MinRating, MaxRating, "rating")
	c.OptionalText(text, shop.MaxNote, "text")
	return c.Err()
}

// RecordScreening settles a review by what the check of its text found: nil if that
// passed. It leaves alone one that staff or its author have got to first.
func RecordScreening(ctx context.Context, tx *shop.Tx, id uuid.UUID, concern *db.ReviewConcern) error {
	r, err := tx.ReviewLock(ctx, db.ReviewLockParams{ID: id})
	if err != nil || r.Status != db.ReviewStatusScreening {
		return shop.IfMissing(err, nil)
	}
	var status db.ReviewStatus
	status, r.Concern = verdict(concern, r.HasPhotos)
	return save(ctx, tx, &r, status)
}

// verdict returns a screened review's status, and the concern to show to staff.
// Only its text has been checked, so a review with photos waits for staff even if that passed.
func verdict(concern *db.ReviewConcern, hasPhotos bool) (db.ReviewStatus, *db.ReviewConcern) {
	switch {
	case concern == nil && hasPhotos:
		return db.ReviewStatusHeld, new(db.ReviewConcernPhotos)
	case concern == nil:
		return db.ReviewStatusShown, nil
	case *concern == db.ReviewConcernRisky:
		return db.ReviewStatusHidden, concern
	}
	return db.ReviewStatusHeld, concern
}

// Withdraw erases what the actor wrote, and the reply to it. Safe to repeat.
func Withdraw(ctx context.Context, tx *shop.Tx, id uuid.UUID) (db.Review, error) {
	r, err := lock(ctx, tx, id)
	if err != nil {
		return r, err
	}
	r.Text, r.HasPhotos, r.HiddenReason, r.Reply, r.RepliedAt = nil, false, nil, nil, nil
	return r, save(ctx, tx, &r, db.ReviewStatusWithdrawn)
}

// EraseByCustomer removes all of a customer's reviews, and takes them out of the ratings.
// Their photos are among the customer's files, which the caller removes afterwards.
func EraseByCustomer(ctx context.Context, tx *shop.Tx, customerID uuid.UUID) error {
	gone, err := tx.ReviewsDeleteByUser(ctx, customerID)
	if err != nil {
		return err
	}
	slices.SortFunc(gone, func(a, b db.Review) int { // the tallies' lock order
		return cmp.Or(bytes.Compare(a.ProductID[:], b.ProductID[:]), a.Rating-b.Rating)
	})
	for _, r := range gone {
		if err := tally(ctx, tx, r, db.ReviewStatusWithdrawn); err != nil {
			return err
		}
	}
	return nil
}

func lock(ctx context.Context, tx *shop.Tx, id uuid.UUID) (db.Review, error) {
	r, err := tx.ReviewLock(ctx, db.ReviewLockParams{ID: id, UserID: tx.By.Scope()})
	return r, shop.IfMissing(err, errNoReview)
}

// save writes a locked review, in the status that it has or in a new one.
func save(ctx context.Context, tx *shop.Tx, r *db.Review, to db.ReviewStatus) error {
	if before := *r; before.Status != to {
		if err := StateMachine.Move(&r.Status, to); err != nil {
			return err
		}
		if err := tally(ctx, tx, before, to); err != nil {
			return err
		}
	}
	return tx.ReviewSave(ctx, db.ReviewSaveParams{
		ID: r.ID, Text: r.Text, HasPhotos: r.HasPhotos, Status: r.Status, Concern: r.Concern,
		HiddenReason: r.HiddenReason, Reply: r.Reply, RepliedAt: r.RepliedAt, Version: r.Version,
	})
}

// tally counts a review's move to another status.
func tally(ctx context.Context, tx *shop.Tx, r db.Review, to db.ReviewStatus) error {
	switch db.ReviewStatusShown {
	case to:
		return tx.RatingCountIncrement(ctx, db.RatingCountIncrementParams{ProductID: r.ProductID, Rating: r.Rating})
	case r.Status:
		return tx.RatingCountDecrement(ctx, db.RatingCountDecrementParams{ProductID: r.ProductID, Rating: r.Rating})
	}
	return nil
}

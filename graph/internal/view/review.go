package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/shop"
	"larder/internal/shop/review"
)

func (v *View) Review(r db.Review) *model.Review {
	v.reviews.note(r.ID)
	v.people.note(r.UserID)
	v.orders.note(r.OrderID)
	v.products.note(r.ProductID)
	converted := &model.Review{
		ID: r.ID, CustomerID: r.UserID, OrderID: r.OrderID, LineID: r.ItemID, ProductID: r.ProductID, Rating: r.Rating, Text: r.Text,
		Reply: r.Reply, RepliedAt: r.RepliedAt, Status: upper[model.ReviewStatus](r.Status), HiddenReason: r.HiddenReason, Version: r.Version, CreatedAt: r.CreatedAt,
	}
	if r.Concern != nil {
		converted.Concern = new(upper[model.ReviewConcern](*r.Concern))
	}
	return converted
}

// LoadLineReview returns nil for a line that has none.
func (v *View) LoadLineReview(ctx context.Context, orderID, lineID uuid.UUID) (*model.Review, error) {
	ofOrder, err := load(v, "order reviews", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.Review, error) {
		found, err := v.app.DB.ReviewsByOrder(ctx, ids)
		return group(found, func(r db.Review) (uuid.UUID, *model.Review) { return r.OrderID, v.Review(r) }), err
	})
	if i := slices.IndexFunc(ofOrder, func(r *model.Review) bool { return r.LineID == lineID }); i >= 0 {
		return ofOrder[i], err
	}
	return nil, err
}

// A ReviewFilter keeps some of a product's shown reviews.
type ReviewFilter struct {
	MinRating, MaxRating int
	PhotosOnly           bool
}

func (v *View) LoadReviews(ctx context.Context, productID uuid.UUID, f ReviewFilter, p Page[uuid.UUID]) (*model.ReviewConnection, error) {
	var c shop.Check
	if !c.Int(f.MinRating, review.MinRating, review.MaxRating, "minRating") || !c.Int(f.MaxRating, f.MinRating, review.MaxRating, "maxRating") {
		return nil, c.Err()
	}
	count := func(productID uuid.UUID) (int64, error) {
		return load(v, f, &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID]int64, error) {
			found, err := v.app.DB.ReviewCountsByProduct(ctx, db.ReviewCountsByProductParams{
				ProductIDs: ids, MinRating: f.MinRating, MaxRating: f.MaxRating, PhotosOnly: f.PhotosOnly,
			})
			return index(found, func(row db.ReviewCountsByProductRow) (uuid.UUID, int64) { return row.ProductID, row.Count }), err
		})
	}
	return load(v, pageName[uuid.UUID]{fmt.Sprint("reviews", f), p}, &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID]*model.ReviewConnection, error) {
		found, err := v.app.DB.ReviewPagesByProduct(ctx, db.ReviewPagesByProductParams{
			ProductIDs: ids, MinRating: f.MinRating, MaxRating: f.MaxRating, PhotosOnly: f.PhotosOnly, Before: p.Before, MaxRows: p.MaxRows,
		})
		return connectEach(p, ids, found, func(r db.Review) (_, _ uuid.UUID) { return r.ProductID, r.ID }, v.Review, count), err
	})
}

func (v *View) LoadRating(ctx context.Context, productID uuid.UUID) (*model.Rating, error) {
	tallies, err := load(v, "rating", &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID][]db.ReviewTally, error) {
		found, err := v.app.DB.RatingCountsByProduct(ctx, ids)
		return group(found, func(t db.ReviewTally) (uuid.UUID, db.ReviewTally) { return t.ProductID, t }), err
	})
	rating, sum := &model.Rating{Counts: make([]int, review.MaxRating)}, 0
	for _, t := range tallies {
		rating.Counts[t.Rating-1] = t.Reviews
		rating.Count += t.Reviews
		sum += t.Rating * t.Reviews
	}
	if rating.Count > 0 {
		tenths := (20*sum + rating.Count) / (2 * rating.Count)
		rating.Average = new(float64(tenths) / 10)
	}
	return rating, err
}

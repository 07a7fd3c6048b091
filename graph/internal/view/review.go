package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/review"
)

func (v *View) registerReview(row db.Review) {
	v.reviews.register(row.ID)
	v.people.register(row.UserID)
	v.orders.register(row.OrderID)
	v.products.register(row.ProductID)
}

func (v *View) Review(row db.Review) *model.Review {
	v.registerReview(row)
	converted := &model.Review{
		ID:           row.ID,
		StoreID:      row.StoreID,
		CustomerID:   row.UserID,
		OrderID:      row.OrderID,
		LineID:       row.ItemID,
		ProductID:    row.ProductID,
		Rating:       row.Rating,
		Text:         row.Text,
		Reply:        row.Reply,
		RepliedAt:    row.RepliedAt,
		Status:       apiEnum[model.ReviewStatus](row.Status),
		HiddenReason: row.HiddenReason,
		Version:      row.Version,
		CreatedAt:    row.CreatedAt,
	}
	if row.Concern != nil {
		converted.Concern = new(apiEnum[model.ReviewConcern](*row.Concern))
	}
	return converted
}

// reviewOfProduct is [View.Review] for a product's page. That lists every store's reviews, and they lead back to the
// product at the page's store.
func (v *View) reviewOfProduct(row db.Review) *model.Review {
	converted := v.Review(row)
	converted.StoreID = v.StoreID
	return converted
}

// LoadLineReview returns nil for a line that has none.
func (v *View) LoadLineReview(ctx context.Context, orderID, lineID uuid.UUID) (*model.Review, error) {
	ofOrder, err := v.loadOrderReviews(ctx, orderID)
	if i := slices.IndexFunc(ofOrder, func(r db.Review) bool { return r.ItemID == lineID }); i >= 0 {
		return v.Review(ofOrder[i]), err
	}
	return nil, err
}

func (v *View) loadOrderReviews(ctx context.Context, orderID uuid.UUID) ([]db.Review, error) {
	return loadIfDelivered(ctx, v, "order reviews", orderID, func(ids []uuid.UUID) (map[uuid.UUID][]db.Review, error) {
		found, err := v.app.DB.ReviewsByOrder(ctx, ids)
		return group(found, func(r db.Review) (uuid.UUID, db.Review) {
			v.registerReview(r)
			return r.OrderID, r
		}), err
	})
}

// A ReviewFilter keeps some of a product's shown reviews.
type ReviewFilter struct {
	MinRating, MaxRating int
	PhotosOnly           bool
}

func (v *View) LoadReviews(
	ctx context.Context, productID uuid.UUID, filter ReviewFilter, page Page[uuid.UUID],
) (*model.ReviewConnection, error) {
	var check shop.Check
	if !check.Int(filter.MinRating, review.MinRating, review.MaxRating, "minRating") {
		return nil, check.Err()
	}
	if !check.Int(filter.MaxRating, filter.MinRating, review.MaxRating, "maxRating") {
		return nil, check.Err()
	}
	count := func(productID uuid.UUID) (int64, error) {
		return load(v, filter, &v.products, productID, func(ids []uuid.UUID) (map[uuid.UUID]int64, error) {
			found, err := v.app.DB.ReviewCountsByProduct(ctx, db.ReviewCountsByProductParams{
				ProductIDs: ids, MinRating: filter.MinRating, MaxRating: filter.MaxRating, PhotosOnly: filter.PhotosOnly,
			})
			return index(found, func(row db.ReviewCountsByProductRow) (uuid.UUID, int64) {
				return row.ProductID, row.Count
			}), err
		})
	}
	name := pageLoaderName[uuid.UUID]{fmt.Sprint("reviews", filter), page}
	fetchRows := func(ids []uuid.UUID) (map[uuid.UUID][]db.Review, error) {
		found, err := v.app.DB.ReviewPagesByProduct(ctx, db.ReviewPagesByProductParams{
			ProductIDs: ids,
			MinRating:  filter.MinRating,
			MaxRating:  filter.MaxRating,
			PhotosOnly: filter.PhotosOnly,
			Before:     page.Before,
			MaxRows:    page.MaxRows,
		})
		return rows.Group(found, func(r db.Review) uuid.UUID { return r.ProductID }), err
	}
	fetch := func(ids []uuid.UUID) (map[uuid.UUID]*model.ReviewConnection, error) {
		byProduct, err := fetchSharedUnder(ctx, v, reviewsNumber, name, ids, fetchRows)
		var found []db.Review
		for _, id := range ids {
			found = append(found, byProduct[id]...)
		}
		keysOf := func(r db.Review) (_, _ uuid.UUID) { return r.ProductID, r.ID }
		return connectionsByParent(page, ids, found, keysOf, v.reviewOfProduct, count), err
	}
	return load(v, name, &v.products, productID, fetch)
}

func (v *View) LoadRating(ctx context.Context, productID uuid.UUID) (*model.Rating, error) {
	fetch := func(ids []uuid.UUID) (map[uuid.UUID][]db.ReviewTally, error) {
		found, err := v.app.DB.RatingCountsByProduct(ctx, ids)
		return group(found, func(t db.ReviewTally) (uuid.UUID, db.ReviewTally) { return t.ProductID, t }), err
	}
	shared := func(ids []uuid.UUID) (map[uuid.UUID][]db.ReviewTally, error) {
		return fetchSharedUnder(ctx, v, reviewsNumber, "rating", ids, fetch)
	}
	ratingCounts, err := load(v, "rating", &v.products, productID, shared)
	rating := &model.Rating{Counts: make([]int, review.MaxRating)}
	sum := 0
	for _, t := range ratingCounts {
		rating.Counts[t.Rating-1] = t.Reviews
		rating.Count += t.Reviews
		sum += t.Rating * t.Reviews
	}
	if rating.Count > 0 {
		tenths := (20*sum + rating.Count) / (2 * rating.Count) // the average in tenths, rounded half up
		rating.Average = new(float64(tenths) / 10)
	}
	return rating, err
}

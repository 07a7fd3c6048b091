package order

import (
	"context"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/hanzi"
	"larder/internal/shop"
)

const maxSearchLength = 100

var orderNoOrEnding = regexp.MustCompile(`^(\d{24}|\d{6})$`)

// An AfterSaleFilter narrows a list of after-sales.
type AfterSaleFilter struct {
	Status *db.AfterSaleStatus
	// Search is an order's number or its last six digits; or else a part of the customer's words or of a line's name.
	Search string
}

// An AfterSalePage is some of the after-sales that a filter finds, newest first.
type AfterSalePage struct {
	AfterSales []db.AfterSale
	// Count returns how many there are on all pages.
	Count func() (int64, error)
}

// ListAfterSales returns up to limit of the after-sales that the actor may see and the filter finds. Only ids less
// than before are listed.
func ListAfterSales(
	ctx context.Context, env *shop.Env, by shop.Actor, filter AfterSaleFilter, before uuid.UUID, limit int,
) (AfterSalePage, error) {
	q := env.CustomPlanDB()
	search := strings.TrimSpace(filter.Search)
	if search == "" {
		afterSales, err := q.AfterSaleList(ctx, db.AfterSaleListParams{
			UserID:  by.Scope(),
			Status:  filter.Status,
			Before:  before,
			MaxRows: limit,
		})
		count := func() (int64, error) {
			return q.AfterSaleCount(ctx, db.AfterSaleCountParams{UserID: by.Scope(), Status: filter.Status})
		}
		return AfterSalePage{afterSales, count}, err
	}

	terms := db.AfterSaleSearchParams{UserID: by.Scope(), Status: filter.Status, Before: before, MaxRows: limit}
	number := strings.TrimPrefix(normalizeNumber(search), "#")
	if orderNoOrEnding.MatchString(number) {
		terms.Number = &number
	} else {
		terms.Pattern = new(hanzi.Pattern(search, maxSearchLength))
	}
	found, err := q.AfterSaleSearch(ctx, terms)
	if err != nil {
		return AfterSalePage{}, err
	}
	afterSales, err := q.AfterSalesByID(ctx, found.IDs)
	return AfterSalePage{afterSales, func() (int64, error) { return found.Total, nil }}, err
}

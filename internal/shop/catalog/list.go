package catalog

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/hanzi"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// A Search says which products to list. The zero value lists all that are on sale.
type Search struct {
	// Staff also find what is not on sale.
	Staff bool

	Status *db.ProductStatus
	Text   string
	shop.ProductFilter
	// StoreID is the store whose stock counts.
	StoreID uuid.UUID
	// GoodUntil is how long a unit must last to count as in stock.
	GoodUntil time.Time
}

// A Page is a stretch of a sorted list: the products that come after a rank and an id.
type Page struct {
	Sort       string
	BeforeRank int64
	Before     uuid.UUID
	MaxRows    int
}

// List returns a page of what a search finds.
func (s *Service) List(ctx context.Context, search Search, p Page) ([]db.ProductListRow, error) {
	f := search.filter()
	return s.env.CustomPlanDB().ProductList(ctx, db.ProductListParams{
		Sort: p.Sort, BeforeRank: p.BeforeRank, Before: p.Before, MaxRows: p.MaxRows,
		Statuses: f.Statuses, CategoryID: f.CategoryID, MinPrice: f.MinPrice, MaxPrice: f.MaxPrice,
		Attributes: f.Attributes, Text: f.Text, NamePattern: f.NamePattern, StoreID: f.StoreID, InStockAt: f.InStockAt,
	})
}

// Count returns how many products a search finds.
func (s *Service) Count(ctx context.Context, search Search) (int64, error) {
	return s.env.DB.ProductCount(ctx, search.filter())
}

func (s Search) filter() db.ProductCountParams {
	f := db.ProductCountParams{CategoryID: s.CategoryID, Attributes: s.AttributesJSON(), Text: strings.TrimSpace(s.Text)}
	f.MinPrice, f.MaxPrice = s.PriceRange()
	if s.InStock {
		f.StoreID, f.InStockAt = s.StoreID, &s.GoodUntil
	}
	f.NamePattern = hanzi.Pattern(f.Text, shop.MaxName)
	var statuses []db.ProductStatus
	for _, status := range []db.ProductStatus{db.ProductStatusActive, db.ProductStatusDraft, db.ProductStatusOffShelf} {
		if (s.Staff || status == db.ProductStatusActive) && (s.Status == nil || *s.Status == status) {
			statuses = append(statuses, status)
		}
	}
	f.Statuses = rows.Map(statuses, func(status db.ProductStatus) string { return string(status) })
	return f
}

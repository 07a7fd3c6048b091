package view

import (
	"context"
	"encoding/base64"
	"slices"
	"strings"

	"larder/db"
	"larder/graph/model"
	"larder/internal/shop"
	"larder/internal/shop/search"
	"larder/internal/shop/store"
)

// A shownKey holds a mark of each result so far. A ranking shifts with every
// sale, so a place in it would repeat some products and skip others.
type shownKey struct {
	Marks string `json:"m"`
}

// mark is the random end of a product's id.
func mark(p db.Product) string { return base64.RawURLEncoding.EncodeToString(p.ID[12:]) }

// Search returns the best results that earlier pages have not shown.
func (v *View) Search(ctx context.Context, scope search.Scope, query string, first int, after *string) (*model.ProductConnection, error) {
	p, err := readPage(first, after, shownKey{})
	if err != nil {
		return nil, err
	}
	shown := strings.Fields(p.Before.Marks)
	if after != nil && (len(shown) == 0 || len(shown) > search.MaxResults) {
		return nil, errCursor
	}
	found, err := v.app.Search.Find(ctx, scope, query, after == nil)
	total := len(found)
	found = slices.DeleteFunc(found, func(product db.Product) bool { return slices.Contains(shown, mark(product)) })
	found = found[:min(len(found), p.MaxRows, search.MaxResults-len(shown))]
	for _, product := range found[:min(len(found), first)] {
		shown = append(shown, mark(product))
	}
	return NewConnection(p, found, func(db.Product) shownKey { return shownKey{strings.Join(shown, " ")} }, v.Product,
		func() (int64, error) { return int64(total), nil }), err
}

// SearchScope returns the caller's. A token that fails counts as none.
func (v *View) SearchScope(ctx context.Context, filter shop.ProductFilter) search.Scope {
	by, err := v.Actor(ctx)
	if err != nil {
		by = shop.Actor{}
	}
	return search.Scope{By: by, StoreID: store.First, GoodUntil: v.app.Inventory.SellableUntil(), ProductFilter: filter}
}

func SearchStatus(s search.Status) *model.SearchStatus {
	status := &model.SearchStatus{Meaning: upper[model.MeaningState](s.State), ModelLoaded: s.Loaded, Products: s.Products, Embedded: s.Embedded}
	if s.State != search.Ready {
		status.Reason = &s.Reason
	}
	if s.State != search.Off {
		status.Model = &s.Model
	}
	return status
}

func SearchMiss(t db.SearchCountsRow) *model.SearchMiss {
	return &model.SearchMiss{Query: t.Query, Count: t.Searches, LastAt: t.LastAt}
}

func Synonym(s db.SearchSynonym) *model.Synonym {
	return &model.Synonym{ID: s.ID, Words: s.Words, AlsoFinds: s.AlsoFinds, Version: s.Version}
}

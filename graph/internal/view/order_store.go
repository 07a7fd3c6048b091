package view

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/graph/model"
	"larder/internal/shop"
)

// ListedStores returns the stores whose rows a list shows: the view's or, with allStores, all of the caller's.
// Nil stands for every store. A customer's own lists always span them all.
func (v *View) ListedStores(allStores bool) []uuid.UUID {
	if allStores || v.By().Role == shop.Customer {
		return v.By().StoreIDs
	}
	return []uuid.UUID{v.StoreID}
}

// registerOrderAt registers an order, with its store.
func (v *View) registerOrderAt(orderID, storeID uuid.UUID) {
	v.orders.register(orderID)
	v.stores.register(storeID)
	v.orderStores.Store(orderID, storeID)
}

// AtOrder returns the view of an order's store. That costs no look-up if the store was registered with the order.
func (v *View) AtOrder(ctx context.Context, orderID uuid.UUID) (*View, error) {
	if storeID, ok := v.orderStores.Load(orderID); ok {
		return v.At(storeID.(uuid.UUID)), nil
	}
	row, err := v.LoadOrderRow(ctx, orderID)
	return v.At(row.StoreID), err
}

// LoadOrderStore returns an order's store. A shopper whose orders are all of one store gets it from that store's shelf.
func (v *View) LoadOrderStore(ctx context.Context, o *model.Order) (*model.Store, error) {
	if v.isShopper() && len(v.stores.since(0)) == 1 {
		return v.At(o.StoreID).LoadStore(ctx, o.StoreID)
	}
	return v.LoadStore(ctx, o.StoreID)
}

// LoadStoreOfOrder is [View.LoadOrderStore] for something that has only its order's id.
func (v *View) LoadStoreOfOrder(ctx context.Context, orderID uuid.UUID) (*model.Store, error) {
	at, err := v.AtOrder(ctx, orderID)
	if err != nil {
		return nil, err
	}
	return v.LoadStore(ctx, at.StoreID)
}

// LoadLineProduct returns a line's product as it is now at its order's store.
func (v *View) LoadLineProduct(ctx context.Context, line *model.OrderLine) (*model.Product, error) {
	at, err := v.AtOrder(ctx, line.OrderID)
	if err != nil {
		return nil, err
	}
	return at.LoadShownProduct(ctx, line.ProductID)
}

// LoadOtherStoreOfQuote is [View.LoadOtherStore] for the address of a quote.
func (v *View) LoadOtherStoreOfQuote(ctx context.Context, quote *model.Checkout) (*model.Store, error) {
	address := quote.Address
	if address == nil {
		return nil, nil
	}
	place := model.Place{
		Province: address.Province, City: address.City, District: address.District, Location: address.Location,
	}
	outOfZone := slices.ContainsFunc(quote.Problems, func(problem *model.UserError) bool {
		return problem.Code == model.UserErrorCodeOutOfZone
	})
	return v.LoadOtherStore(ctx, &place, !outOfZone)
}

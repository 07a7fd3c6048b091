package fulfil

import (
	"context"
	"fmt"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/delivery"
	"larder/internal/shop/order"
)

// OfferToRiders makes the delivery task of a paid order, unless it has been cancelled or handed over since.
func (s *Service) OfferToRiders(ctx context.Context, tx *shop.Tx, e order.Paid) error {
	o, err := tx.OrderLock(ctx, e.OrderID)
	if err != nil {
		return err
	}
	erased := o.Contact == nil // a restore can bring back the order of an account that was closed later
	if o.Fulfilment != db.FulfilmentDelivery || !order.InTheShop(o.Status) || erased {
		return nil
	}
	number, err := s.Env.Keys.Open(o.PhoneSealed)
	if err != nil {
		return fmt.Errorf("open the phone number: %w", err)
	}
	return delivery.AddTask(ctx, tx, o, number)
}

// IssueCode gives a paid order the code that its customer shows to get it.
func (s *Service) IssueCode(ctx context.Context, tx *shop.Tx, e order.Paid) error {
	o, err := tx.OrderLock(ctx, e.OrderID)
	if err != nil {
		return err
	}
	return delivery.IssueCode(ctx, tx, s.Env.Keys, o)
}

// CountSales adds a paid order to its products' sales.
func CountSales(ctx context.Context, tx *shop.Tx, e order.Paid) error {
	return addToSales(ctx, tx, e.Ref, +1)
}

// UncountSales takes a cancelled order off its products' sales.
func UncountSales(ctx context.Context, tx *shop.Tx, e order.CancelledAfterPayment) error {
	return addToSales(ctx, tx, e.Ref, -1)
}

func addToSales(ctx context.Context, tx *shop.Tx, ref order.Ref, sign int) error {
	lines, err := order.Lines(ctx, tx.Queries, ref.OrderID)
	if err != nil {
		return fmt.Errorf("load the order's lines: %w", err)
	}
	return catalog.CountSales(ctx, tx, lines, sign)
}

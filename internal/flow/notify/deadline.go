package notify

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/order"
)

const (
	// shipWithin is how long after a payment WeChat expects its shipping information, for a pickup too.
	shipWithin = 48 * time.Hour
	// warnWithin is a whole day, so that the shop is open at some time between the warning and the deadline.
	warnWithin = 24 * time.Hour
)

// ShipBy returns WeChat's deadline for an order to leave the shop; nil unless WeChat is waiting for that.
func (s *Service) ShipBy(o db.Order) *time.Time {
	inShop := o.Status == db.OrderStatusPaid || o.Status == db.OrderStatusPacked
	if !s.Shipping || !inShop || o.TotalFen == 0 {
		return nil
	}
	return new(o.PaidAt.Add(shipWithin))
}

// ShippingDue describes the orders that are near that deadline, or past it.
func (s *Service) ShippingDue() *order.Unshipped {
	if !s.Shipping {
		return &order.Unshipped{} // nothing was paid by the zero time
	}
	return &order.Unshipped{PaidBy: s.Env.Now().Add(warnWithin - shipWithin), Allowed: shipWithin}
}

// CountShippingDue returns how many orders [Service.ShippingDue] describes.
func (s *Service) CountShippingDue(ctx context.Context) (int64, error) {
	page, err := order.List(ctx, s.Env, shop.System, order.Filter{Unshipped: s.ShippingDue()}, uuid.Max, 0)
	if err != nil {
		return 0, err
	}
	return page.Count()
}

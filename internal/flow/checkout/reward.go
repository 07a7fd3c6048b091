package checkout

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
)

// RewardGoods are bought with points, so no money is asked, not even for delivery.
// Without an address they are picked up.
type RewardGoods struct {
	ProductID         uuid.UUID
	Quantity          int
	AddressID, SlotID *uuid.UUID
}

// ReserveReward places the actor's order for a reward. It reserves its stock and its slot
// like any unpaid order, until the caller accepts or cancels it.
func (s *Service) ReserveReward(ctx context.Context, tx *shop.Tx, g RewardGoods) (db.Order, error) {
	b := Basket{Lines: []Line{{ProductID: g.ProductID, Quantity: g.Quantity}}, Fulfilment: db.FulfilmentPickup, AddressID: g.AddressID, SlotID: g.SlotID}
	if g.AddressID != nil {
		b.Fulfilment = db.FulfilmentDelivery
	}
	if err := inventory.AwaitProduct(ctx, tx, g.ProductID); err != nil {
		return db.Order{}, err
	}
	var refs basketRefs
	refs.add(tx.By.ID, b)
	st, err := s.lockState(ctx, tx, refs)
	if err != nil {
		return db.Order{}, err
	}

	d := &Draft{Order: db.Order{
		ID: shop.NewID(), OrderNo: shop.NewNumber(st.now), UserID: tx.By.ID, Status: db.OrderStatusCreated, Version: 1,
		Fulfilment: b.Fulfilment, PayBy: st.payBy, CreatedAt: st.now,
		SubtotalFen: maxSubtotalFen, // so that the address must be in a zone, but meets any minimum
	}}
	st.chooseSlot(d, b)
	st.setAddress(d, b)
	d.Order.SubtotalFen, d.Order.DeliveryFeeFen = 0, 0
	p := st.products[g.ProductID]
	draws, found := st.stock.Plan(inventory.GoodUntil(st.payBy, d.Slot)).Pick(p.ID, g.Quantity)
	if refusal := catalog.CheckOffered(p, ""); refusal != nil {
		d.That(false, shop.Refuse(refusal.Code, refusal.Chinese, refusal.English)) // the caller named no product
	} else {
		d.That(found == g.Quantity, inventory.ErrTooFew.With(p.Name, found))
	}
	if err := d.Err(); err != nil {
		return db.Order{}, err
	}

	o := d.Order
	line := db.OrderItem{
		OrderID: o.ID, ID: shop.NewID(), UserID: o.UserID, ProductID: p.ID, Name: p.Name, Unit: p.Unit, UnitGrams: p.UnitGrams, Quantity: g.Quantity,
	}
	if d.Slot != nil {
		st.calendar.Book(d.Slot)
	}
	st.stock.Reserve(line, draws)
	if err := order.Add(ctx, tx, []db.Order{o}, []db.OrderItem{line}); err != nil {
		return o, err
	}
	if err := st.calendar.Save(ctx, tx); err != nil {
		return o, err
	}
	return o, st.stock.Save(ctx, tx)
}

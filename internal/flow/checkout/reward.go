package checkout

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/inventory"
	"larder/internal/shop/price"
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
	b := Basket{
		Lines:      []Line{{ProductID: g.ProductID, Quantity: g.Quantity}},
		Fulfilment: db.FulfilmentPickup,
		AddressID:  g.AddressID,
		SlotID:     g.SlotID,
	}
	if g.AddressID != nil {
		b.Fulfilment = db.FulfilmentDelivery
	}
	if err := inventory.WaitForProductBatches(ctx, tx, s.storeID, g.ProductID); err != nil {
		return db.Order{}, err
	}
	var refs basketRefs
	refs.add(tx.By.ID, b)
	st, err := s.lockState(ctx, tx, refs)
	if err != nil {
		return db.Order{}, err
	}

	d := st.draftReward(tx.By.ID, b)
	if err := d.Err(); err != nil {
		return db.Order{}, err
	}
	ob := orderBuilder{shopState: st}
	o, err := ob.add(d)
	if err != nil {
		return db.Order{}, err
	}
	return o, ob.save(ctx, tx)
}

// draftReward works out the free order for a basket of one line. The limits on purchases do not apply to it.
func (st *shopState) draftReward(customerID uuid.UUID, b Basket) *Draft {
	d := st.newDraft(customerID, b)
	// The address must be in a delivery zone, but the zone's minimum counts as met and its fee is not charged.
	st.setAddress(d, b, maxSubtotalFen)

	line := b.Lines[0]
	p := st.products[line.ProductID]
	if refusal := catalog.CheckOffered(p, line.Cut); refusal != nil {
		// The customer named a reward, so the refusal must not point to a product field.
		d.refuse(shop.Refuse(refusal.Code, refusal.Chinese, refusal.English))
		return d
	}
	refusal := d.addLine(p, line, price.Price{})
	d.refuse(refusal)
	return d
}

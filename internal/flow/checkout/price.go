package checkout

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/money"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/coupon"
	"larder/internal/shop/delivery"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/user"
)

const maxSubtotalFen = 100 * shop.MaxFen

var errTooLarge = shop.Refuse(shop.Invalid, "订单金额不能超过 ¥%s", "An order may not come to more than ¥%s.").With(money.Yuan(maxSubtotalFen))

// A Draft is the order that a basket would become.
type Draft struct {
	Order db.Order
	// Lines leaves out those whose product is unknown.
	Lines []db.OrderItem
	Slot  *db.DeliverySlot
	// CollectBy is when the first of a pickup's goods would expire; nil for a delivery.
	CollectBy *time.Time
	// Check holds why it cannot be placed.
	shop.Check

	goods  []coupon.Goods
	draws  [][]inventory.Draw
	coupon *coupon.Coupon
	// flash counts its units by flash sale.
	flash map[uuid.UUID]int
}

// price decides on a basket whose lines have been checked. It changes nothing, not even the counter.
func (c *counter) price(customerID uuid.UUID, b Basket) *Draft {
	d := &Draft{Order: db.Order{UserID: customerID, Fulfilment: b.Fulfilment, PayBy: c.payBy, CreatedAt: c.now}}
	c.schedule(d, b)
	c.fill(d, b)
	c.address(d, b)
	c.discount(d, b)
	d.Order.TotalFen = d.Order.SubtotalFen - d.Order.DiscountFen + d.Order.DeliveryFeeFen
	c.limit(d, b)
	if b.Fulfilment == db.FulfilmentPickup {
		d.CollectBy = c.stock.FirstExpiry(slices.Concat(d.draws...))
	}
	return d
}

// limit holds a draft to what its customer may buy in a day and, unless it costs nothing, to what they may hold unpaid.
func (c *counter) limit(d *Draft, b Basket) {
	if len(d.Refusals) > 0 {
		return // a limit would only distract from what is wrong already
	}
	customerID, unpaid := d.Order.UserID, d.Order.TotalFen > 0
	wanted, inAll := map[uuid.UUID]int{}, 0
	for i, line := range b.Lines {
		p := c.products[line.ProductID]
		wanted[p.ID] += line.Quantity
		inAll += line.Quantity
		goods := order.Goods{ProductID: p.ID, Name: p.Name, Units: wanted[p.ID]}

		refusal := c.allowances.Purchases.Check(customerID, goods, p.PurchaseLimit)
		if refusal == nil && unpaid {
			refusal = c.allowances.CheckGoods(customerID, goods, c.stock.FreeOfProduct(p.ID))
		}
		d.That(refusal == nil, refusal, "lines", i)
	}
	if unpaid {
		refusal := c.allowances.CheckOrder(customerID, inAll)
		d.That(refusal == nil, refusal)
	}
}

func (c *counter) schedule(d *Draft, b Basket) {
	var refusal *shop.Refusal
	switch {
	case b.SlotID != nil:
		d.Slot, refusal = c.calendar.Named(*b.SlotID)
	case b.Fulfilment == db.FulfilmentDelivery:
		d.Slot, refusal = c.calendar.Earliest()
	default:
		refusal = c.calendar.WithoutSlot()
	}
	if d.That(refusal == nil, refusal, "slotId") && d.Slot != nil {
		d.Order.SlotID, d.Order.DeliveryWindow = &d.Slot.ID, delivery.Window(*d.Slot)
	}
}

func (c *counter) fill(d *Draft, b Basket) {
	plan := c.stock.Plan(inventory.GoodUntil(c.payBy, d.Slot))
	for i, line := range b.Lines {
		p, ok := c.products[line.ProductID]
		if !d.That(ok, shop.ErrNoProduct, "lines", i, "productId") {
			continue
		}
		usual := c.members.For(d.Order.UserID, p.ID, p.PriceFen)
		price := usual
		if line.FlashSaleID != nil {
			price = c.flashPrice(d, i, line, usual)
		}
		draws, found := plan.Pick(p.ID, line.Quantity)
		if refusal := catalog.CheckOffered(p, line.Cut); d.That(refusal == nil, refusal, "lines", i) && found < line.Quantity {
			d.That(false, inventory.ErrTooFew.With(p.Name, found), "lines", i)
		}
		if p.Status == db.ProductStatusDraft {
			continue // nothing about it is public
		}

		fen := price * int64(line.Quantity)
		d.Order.SubtotalFen += fen
		d.draws = append(d.draws, draws)
		d.goods = append(d.goods, coupon.Goods{ProductID: p.ID, CategoryID: p.CategoryID, Fen: fen, Flash: price < usual})
		item := db.OrderItem{
			UserID: d.Order.UserID, ProductID: p.ID, Name: p.Name, Unit: p.Unit, UnitGrams: p.UnitGrams,
			PriceFen: price, Quantity: line.Quantity, FlashSaleID: line.FlashSaleID,
		}
		if line.Cut != "" {
			item.Cut = &line.Cut
		}
		d.Lines = append(d.Lines, item)
	}
	d.That(d.Order.SubtotalFen <= maxSubtotalFen, errTooLarge, "lines")
}

func (c *counter) address(d *Draft, b Basket) {
	delivered := b.Fulfilment == db.FulfilmentDelivery
	if b.AddressID == nil {
		d.That(!delivered, errNeedsAddress, "addressId")
		return
	}
	a, o := c.addresses[*b.AddressID], &d.Order
	if !d.That(a.UserID == o.UserID, user.ErrNoAddress, "addressId") {
		return
	}
	o.Contact, o.PhoneSealed, o.PhoneHash, o.PhoneTailHash = &a.Contact, a.PhoneSealed, a.PhoneHash, a.PhoneTailHash
	o.Province, o.City, o.District, o.Detail, o.Lat, o.Lng = a.Province, a.City, a.District, &a.Detail, a.Lat, a.Lng
	if delivered {
		var refusal *shop.Refusal
		o.DeliveryFeeFen, refusal = delivery.Fee(c.zones, a, o.SubtotalFen)
		d.That(refusal == nil, refusal, "addressId")
	}
}

func (c *counter) discount(d *Draft, b Basket) {
	if b.CouponID == nil {
		return
	}
	i := slices.IndexFunc(c.coupons, func(k *coupon.Coupon) bool { return k.ID == *b.CouponID && k.UserID == d.Order.UserID })
	if !d.That(i >= 0, coupon.ErrNoCoupon, "couponId") {
		return
	}
	saving, refusal := c.coupons[i].Apply(d.goods, d.Order.DeliveryFeeFen, c.now)
	if !d.That(refusal == nil, refusal, "couponId") {
		return
	}
	d.coupon, d.Order.CouponID = c.coupons[i], b.CouponID
	d.Order.DiscountFen, d.Order.FeeWaivedFen = saving.DiscountFen, saving.WaivedFen
	d.Order.DeliveryFeeFen -= saving.WaivedFen
	for i, share := range saving.Shares {
		d.Lines[i].DiscountFen = share
	}
}

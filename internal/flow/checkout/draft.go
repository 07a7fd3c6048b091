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
	"larder/internal/shop/price"
	"larder/internal/shop/user"
)

const maxSubtotalFen = 100 * shop.MaxFen

var errTooLarge = shop.Refuse(shop.Invalid, "订单金额不能超过 ¥%s", "An order may not come to more than ¥%s.").
	With(money.Yuan(maxSubtotalFen))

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

	// goods and draws have one entry for each of Lines.
	goods  []coupon.Goods
	draws  [][]inventory.Allocation
	plan   *inventory.Plan
	coupon *coupon.Coupon
	// flash counts its units by flash sale.
	flash map[uuid.UUID]int
}

// refuse notes a reason why the draft cannot be placed. It ignores nil.
func (d *Draft) refuse(refusal *shop.Refusal, path ...any) { d.That(refusal == nil, refusal, path...) }

// newDraft starts an order that has its slot, and no lines yet.
func (st *shopState) newDraft(customerID uuid.UUID, b Basket) *Draft {
	d := &Draft{Order: db.Order{
		StoreID: st.stock.StoreID(), UserID: customerID, Fulfilment: b.Fulfilment, PayBy: st.payBy, CreatedAt: st.now,
	}}
	st.chooseSlot(d, b)
	d.plan = st.stock.Plan(inventory.GoodUntil(st.payBy, d.Slot))
	return d
}

// draft works out the order for a basket whose lines have been checked. It does not change the state.
func (st *shopState) draft(customerID uuid.UUID, b Basket) *Draft {
	d := st.newDraft(customerID, b)
	st.addLines(d, b)
	d.Order.DeliveryFeeFen = st.setAddress(d, b, d.Order.SubtotalFen)
	st.applyCoupon(d, b)
	d.Order.TotalFen = d.Order.SubtotalFen - d.Order.DiscountFen + d.Order.DeliveryFeeFen
	st.checkLimits(d, b)
	if b.Fulfilment == db.FulfilmentPickup {
		d.CollectBy = st.stock.FirstExpiry(slices.Concat(d.draws...))
	}
	return d
}

// checkLimits checks what the customer may buy in a day and, unless the draft is free, what they may leave unpaid.
func (st *shopState) checkLimits(d *Draft, b Basket) {
	if len(d.Refusals) > 0 {
		return // a limit would only distract from what is wrong already
	}
	customerID := d.Order.UserID
	unpaid := d.Order.TotalFen > 0
	wanted := map[uuid.UUID]int{}
	totalUnits := 0
	for i, line := range b.Lines {
		p := st.products[line.ProductID]
		wanted[p.ID] += line.Quantity
		totalUnits += line.Quantity
		goods := order.Goods{ProductID: p.ID, Name: p.Name, Units: wanted[p.ID]}

		refusal := st.allowances.Purchases.Check(customerID, goods, p.PurchaseLimit)
		if refusal == nil && unpaid {
			refusal = st.allowances.CheckGoods(customerID, goods, st.stock.UnreservedOfProduct(p.ID))
		}
		d.refuse(refusal, "lines", i)
	}
	if unpaid {
		refusal := st.allowances.CheckOrder(customerID, totalUnits)
		d.refuse(refusal)
	}
}

// chooseSlot takes the slot that the basket names or, for a delivery that names none, the earliest with room.
func (st *shopState) chooseSlot(d *Draft, b Basket) {
	var refusal *shop.Refusal
	switch {
	case b.SlotID != nil:
		d.Slot, refusal = st.calendar.SlotByID(*b.SlotID)
	case b.Fulfilment == db.FulfilmentDelivery:
		d.Slot, refusal = st.calendar.EarliestSlot()
	default:
		refusal = st.calendar.CheckWithoutSlot()
	}
	if refusal != nil {
		d.refuse(refusal, "slotId")
		return
	}
	if d.Slot != nil {
		d.Order.SlotID = &d.Slot.ID
		d.Order.DeliveryWindow = delivery.Window(*d.Slot)
	}
}

// addLines prices the basket's lines and picks their stock.
func (st *shopState) addLines(d *Draft, b Basket) {
	for i, line := range b.Lines {
		p, ok := st.products[line.ProductID]
		if !ok {
			d.refuse(shop.ErrNoProduct, "lines", i, "productId")
			continue
		}
		flashFen := st.flashPrice(d, i, line)
		unit := price.Lowest(price.Candidates{
			ListFen:   p.PriceFen,
			MemberFen: st.memberPrices.For(d.Order.UserID, p.ID),
			FlashFen:  flashFen,
		})
		refusal := d.addLine(p, line, unit)
		d.refuse(refusal, "lines", i)
	}
	d.That(d.Order.SubtotalFen <= maxSubtotalFen, errTooLarge, "lines")
}

// addLine adds a line at a unit price, and picks its stock. It returns why the line cannot be ordered, or nil.
func (d *Draft) addLine(p catalog.Listing, line Line, unit price.Price) *shop.Refusal {
	draws, found := d.plan.Pick(p.ID, line.Quantity)
	refusal := catalog.CheckOffered(p, line.Cut)
	if refusal == nil && found < line.Quantity {
		refusal = inventory.ErrTooFew.With(p.Name, found)
	}
	if p.Status == db.ProductStatusDraft {
		return refusal // nothing about it is public, so a quote must not show it
	}

	item := db.OrderItem{
		UserID:      d.Order.UserID,
		ProductID:   p.ID,
		Name:        p.Name,
		Unit:        p.Unit,
		UnitGrams:   p.UnitGrams,
		PriceFen:    unit.Fen,
		Quantity:    line.Quantity,
		FlashSaleID: line.FlashSaleID,
	}
	if line.Cut != "" {
		item.Cut = &line.Cut
	}
	fen := unit.Fen * int64(line.Quantity)
	goods := coupon.Goods{ProductID: p.ID, CategoryID: p.CategoryID, Fen: fen, Flash: unit.Source == price.Flash}
	d.Order.SubtotalFen += fen
	d.Lines = append(d.Lines, item)
	d.goods = append(d.goods, goods)
	d.draws = append(d.draws, draws)
	return refusal
}

// setAddress copies the basket's address to the order. It returns the fee for delivering goods worth subtotalFen.
func (st *shopState) setAddress(d *Draft, b Basket, subtotalFen int64) int64 {
	delivered := b.Fulfilment == db.FulfilmentDelivery
	if b.AddressID == nil {
		d.That(!delivered, errNeedsAddress, "addressId")
		return 0
	}
	a := st.addresses[*b.AddressID]
	o := &d.Order
	if a.UserID != o.UserID {
		d.refuse(user.ErrNoAddress, "addressId")
		return 0
	}
	o.Contact = &a.Contact
	o.PhoneSealed, o.PhoneHash, o.PhoneTailHash = a.PhoneSealed, a.PhoneHash, a.PhoneTailHash
	o.Province, o.City, o.District, o.Detail = a.Province, a.City, a.District, &a.Detail
	o.Lat, o.Lng = a.Lat, a.Lng
	if !delivered {
		return 0
	}
	feeFen, refusal := delivery.Fee(st.zones, a, subtotalFen)
	d.refuse(refusal, "addressId")
	return feeFen
}

// applyCoupon takes the basket's coupon off the goods or the delivery fee, and shares the discount among the lines.
func (st *shopState) applyCoupon(d *Draft, b Basket) {
	if b.CouponID == nil {
		return
	}
	at := slices.IndexFunc(st.coupons, func(c *coupon.Coupon) bool {
		return c.ID == *b.CouponID && c.UserID == d.Order.UserID
	})
	if at < 0 {
		d.refuse(coupon.ErrNoCoupon, "couponId")
		return
	}
	saving, refusal := st.coupons[at].Apply(d.goods, d.Order.DeliveryFeeFen, st.now)
	if refusal != nil {
		d.refuse(refusal, "couponId")
		return
	}
	d.coupon = st.coupons[at]
	d.Order.CouponID = b.CouponID
	d.Order.DiscountFen = saving.DiscountFen
	d.Order.FeeWaivedFen = saving.WaivedFen
	d.Order.DeliveryFeeFen -= saving.WaivedFen
	for i, share := range saving.Shares {
		d.Lines[i].DiscountFen = share
	}
}

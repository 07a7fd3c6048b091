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

	// goods and allocations have one entry for each of Lines.
	goods       []coupon.Goods
	allocations [][]inventory.Allocation
	plan        *inventory.Plan
	coupon      *coupon.Coupon
	// flashUnits counts its units by flash sale.
	flashUnits map[uuid.UUID]int
}

// refuse records a reason why the draft cannot be placed. It ignores nil.
func (d *Draft) refuse(refusal *shop.Refusal, path ...any) { d.That(refusal == nil, refusal, path...) }

// newDraft starts an order that has its slot, and no lines yet.
func (st *shopState) newDraft(customerID uuid.UUID, basket Basket) *Draft {
	draft := &Draft{Order: db.Order{
		StoreID:    st.stock.StoreID(),
		UserID:     customerID,
		Fulfilment: basket.Fulfilment,
		PayBy:      st.payBy,
		CreatedAt:  st.now,
	}}
	st.chooseSlot(draft, basket)
	draft.plan = st.stock.Plan(inventory.GoodUntil(st.payBy, draft.Slot))
	return draft
}

// draft works out the order for a basket whose lines have been checked. It does not change the state.
func (st *shopState) draft(customerID uuid.UUID, basket Basket) *Draft {
	draft := st.newDraft(customerID, basket)
	st.addLines(draft, basket)
	draft.Order.DeliveryFeeFen = st.setAddress(draft, basket, draft.Order.SubtotalFen)
	st.applyCoupon(draft, basket)
	draft.Order.TotalFen = draft.Order.SubtotalFen - draft.Order.DiscountFen + draft.Order.DeliveryFeeFen
	st.checkLimits(draft, basket)
	if basket.Fulfilment == db.FulfilmentPickup {
		draft.CollectBy = st.stock.FirstExpiry(slices.Concat(draft.allocations...))
	}
	return draft
}

// checkLimits checks what the customer may buy in a day and, unless the draft is free, what they may leave unpaid.
func (st *shopState) checkLimits(draft *Draft, basket Basket) {
	if len(draft.Refusals) > 0 {
		return // a limit would only distract from what is wrong already
	}
	customerID := draft.Order.UserID
	unpaid := draft.Order.TotalFen > 0
	wanted := map[uuid.UUID]int{}
	totalUnits := 0
	for i, line := range basket.Lines {
		product := st.products[line.ProductID]
		wanted[product.ID] += line.Quantity
		totalUnits += line.Quantity
		goods := order.Goods{ProductID: product.ID, Name: product.Name, Units: wanted[product.ID]}

		refusal := st.allowances.Purchases.Check(customerID, goods, product.PurchaseLimit)
		if refusal == nil && unpaid {
			refusal = st.allowances.CheckGoods(customerID, goods, st.stock.UnreservedOfProduct(product.ID))
		}
		draft.refuse(refusal, "lines", i)
	}
	if unpaid {
		refusal := st.allowances.CheckOrder(customerID, totalUnits)
		draft.refuse(refusal)
	}
}

// chooseSlot takes the slot that the basket names or, for a delivery that names none, the earliest with room.
func (st *shopState) chooseSlot(draft *Draft, basket Basket) {
	var refusal *shop.Refusal
	switch {
	case basket.SlotID != nil:
		draft.Slot, refusal = st.calendar.SlotByID(*basket.SlotID)
	case basket.Fulfilment == db.FulfilmentDelivery:
		draft.Slot, refusal = st.calendar.EarliestSlot()
	default:
		refusal = st.calendar.CheckWithoutSlot()
	}
	if refusal != nil {
		draft.refuse(refusal, "slotId")
		return
	}
	if draft.Slot != nil {
		draft.Order.SlotID = &draft.Slot.ID
		draft.Order.DeliveryWindow = delivery.Window(*draft.Slot)
	}
}

// addLines prices the basket's lines and picks their stock.
func (st *shopState) addLines(draft *Draft, basket Basket) {
	for i, line := range basket.Lines {
		product, ok := st.products[line.ProductID]
		if !ok {
			draft.refuse(shop.ErrNoProduct, "lines", i, "productId")
			continue
		}
		flashFen := st.flashPrice(draft, i, line)
		unit := price.Lowest(price.Candidates{
			ListFen:   product.PriceFen,
			MemberFen: st.memberPrices.For(draft.Order.UserID, product.ID),
			FlashFen:  flashFen,
		})
		refusal := draft.addLine(product, line, unit)
		draft.refuse(refusal, "lines", i)
	}
	draft.That(draft.Order.SubtotalFen <= maxSubtotalFen, errTooLarge, "lines")
}

// addLine adds a line at a unit price, and picks its stock. It returns why the line cannot be ordered, or nil.
func (d *Draft) addLine(product catalog.Listing, line Line, unit price.Price) *shop.Refusal {
	allocations, found := d.plan.Pick(product.ID, line.Quantity)
	refusal := catalog.CheckOffered(product, line.Cut)
	if refusal == nil && found < line.Quantity {
		refusal = inventory.ErrTooFew.With(product.Name, found)
	}
	if product.Status == db.ProductStatusDraft {
		return refusal // nothing about it is public, so a quote must not show it
	}

	item := db.OrderItem{
		UserID:      d.Order.UserID,
		ProductID:   product.ID,
		Name:        product.Name,
		Unit:        product.Unit,
		UnitGrams:   product.UnitGrams,
		PriceFen:    unit.Fen,
		Quantity:    line.Quantity,
		FlashSaleID: line.FlashSaleID,
	}
	if line.Cut != "" {
		item.Cut = &line.Cut
	}
	fen := unit.Fen * int64(line.Quantity)
	goods := coupon.Goods{
		ProductID:  product.ID,
		CategoryID: product.CategoryID,
		Fen:        fen,
		Flash:      unit.Source == price.Flash,
	}
	d.Order.SubtotalFen += fen
	d.Lines = append(d.Lines, item)
	d.goods = append(d.goods, goods)
	d.allocations = append(d.allocations, allocations)
	return refusal
}

// setAddress copies the basket's address to the order. It returns the fee for delivering goods worth subtotalFen.
func (st *shopState) setAddress(draft *Draft, basket Basket, subtotalFen int64) int64 {
	delivered := basket.Fulfilment == db.FulfilmentDelivery
	if basket.AddressID == nil {
		draft.That(!delivered, errNeedsAddress, "addressId")
		return 0
	}
	address := st.addresses[*basket.AddressID]
	if address.UserID != draft.Order.UserID {
		draft.refuse(user.ErrNoAddress, "addressId")
		return 0
	}
	copyAddress(&draft.Order, address)
	if !delivered {
		return 0
	}
	feeFen, refusal := delivery.Fee(st.zones, address, subtotalFen)
	draft.refuse(refusal, "addressId")
	return feeFen
}

// copyAddress gives an order its own copy of an address, which later edits do not change.
func copyAddress(to *db.Order, address db.UserAddress) {
	to.Contact = &address.Contact
	to.PhoneSealed = address.PhoneSealed
	to.PhoneHash = address.PhoneHash
	to.PhoneTailHash = address.PhoneTailHash
	to.Province = address.Province
	to.City = address.City
	to.District = address.District
	to.Detail = &address.Detail
	to.Lat, to.Lng = address.Lat, address.Lng
}

// applyCoupon takes the basket's coupon off the goods or the delivery fee, and shares the discount among the lines.
func (st *shopState) applyCoupon(draft *Draft, basket Basket) {
	if basket.CouponID == nil {
		return
	}
	at := slices.IndexFunc(st.coupons, func(c *coupon.Coupon) bool {
		return c.ID == *basket.CouponID && c.UserID == draft.Order.UserID
	})
	if at < 0 {
		draft.refuse(coupon.ErrNoCoupon, "couponId")
		return
	}
	saving, refusal := st.coupons[at].Apply(draft.goods, draft.Order.DeliveryFeeFen, st.now)
	if refusal != nil {
		draft.refuse(refusal, "couponId")
		return
	}
	draft.coupon = st.coupons[at]
	draft.Order.CouponID = basket.CouponID
	draft.Order.DiscountFen = saving.DiscountFen
	draft.Order.FeeWaivedFen = saving.WaivedFen
	draft.Order.DeliveryFeeFen -= saving.WaivedFen
	for i, share := range saving.Shares {
		draft.Lines[i].DiscountFen = share
	}
}

package order

import (
	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

var (
	errManyUnpaid = shop.Refuse(shop.LimitReached, "已有 %d 个待支付订单，请先支付或取消",
		"You have %d unpaid orders. Please pay or cancel one first.")
	errMuchUnpaid = shop.Refuse(shop.LimitReached, "待支付的商品合计最多 %d 件，请分次下单并支付",
		"At most %d units can wait for payment at once. Please order and pay in parts.")
	errMuchOfProduct = shop.Refuse(shop.LimitReached, "「%s」待支付的最多 %d 件，请分次下单并支付",
		"Of “%s”, at most %d can wait for payment at once. Please order and pay in parts.").At("quantity")
	errPaused = shop.Refuse(shop.LimitReached, "多个订单未支付，请于 %s 后再下单",
		"Several of your orders were left unpaid. You can order again at %s.")
)

// Allowances say how much more some customers may order. They are changed in memory as orders are placed.
type Allowances struct {
	Purchases Purchases

	rules  db.OrderRule
	lapses map[uuid.UUID]LapseStatus
	// The rest count what waits for payment.
	orders, units map[uuid.UUID]int
	productUnits  map[customerProduct]int
}

// QueueAllowances reads the allowances of some customers. They are exact if the customers are locked.
func QueueAllowances(batch *shop.Batch, customerIDs, productIDs []uuid.UUID) *Allowances {
	allowances := &Allowances{
		orders:       map[uuid.UUID]int{},
		units:        map[uuid.UUID]int{},
		productUnits: map[customerProduct]int{},
	}
	shop.QueueNoArg(batch, (*db.Queries).OrderRulesGet, shop.Into(&allowances.rules))
	shop.Queue(batch, (*db.Queries).UnpaidLinesByUser, customerIDs, allowances.countUnpaid)

	lapsesOf := db.LapsesByUserParams{UserIDs: customerIDs, Now: batch.Now}
	shop.Queue(batch, (*db.Queries).LapsesByUser, lapsesOf, func(found []db.LapsesByUserRow) {
		allowances.lapses = lapseStatuses(found, batch.Now)
	})
	purchasesOf := purchasesParams(batch.Now, customerIDs, productIDs)
	shop.Queue(batch, (*db.Queries).LimitedPurchasesByUser, purchasesOf, func(found []db.LimitedPurchasesByUserRow) {
		allowances.Purchases = newPurchases(found)
	})
	return allowances
}

// countUnpaid counts the orders and units that already wait for payment.
func (a *Allowances) countUnpaid(lines []db.UnpaidLinesByUserRow) {
	counted := map[uuid.UUID]bool{}
	for _, line := range lines {
		if !counted[line.OrderID] {
			counted[line.OrderID] = true
			a.orders[line.UserID]++
		}
		a.addUnpaid(line.UserID, line.ProductID, line.Quantity)
	}
}

func (a *Allowances) addUnpaid(customerID, productID uuid.UUID, units int) {
	a.units[customerID] += units
	a.productUnits[customerProduct{customerID, productID}] += units
}

// CheckOrder says why a customer may not have another unpaid order, of so many units in all.
func (a *Allowances) CheckOrder(customerID uuid.UUID, units int) *shop.Refusal {
	pausedUntil := a.lapses[customerID].PausedUntil
	switch {
	case pausedUntil != nil:
		return errPaused.With(pausedUntil.Format("2006-01-02 15:04"))
	case a.orders[customerID] >= a.rules.UnpaidOrders:
		return errManyUnpaid.With(a.orders[customerID])
	case a.units[customerID]+units > a.rules.UnpaidUnits:
		return errMuchUnpaid.With(a.rules.UnpaidUnits)
	}
	return nil
}

// CheckGoods says why a customer may not reserve more of a product without paying, given its unreserved units.
func (a *Allowances) CheckGoods(customerID uuid.UUID, goods Goods, unreserved int) *shop.Refusal {
	reserved := a.productUnits[customerProduct{customerID, goods.ProductID}]
	stock := unreserved + reserved
	units := a.rules.UnpaidProductUnits
	if a.lapses[customerID].HasLapsed {
		// Anyone may buy all of a small stock, but not keep it from others a second time.
		units = min(units, (stock+1)/2)
	}
	limit := max(units, stock*a.rules.UnpaidProductPercent/100)
	if reserved+goods.Units > limit {
		return errMuchOfProduct.With(goods.Name, limit)
	}
	return nil
}

// Use counts an order that is being placed.
func (a *Allowances) Use(o db.Order, lines []db.OrderItem) {
	for _, line := range lines {
		a.Purchases[customerProduct{o.UserID, line.ProductID}] += line.Quantity
	}
	if o.TotalFen == 0 {
		return // it is paid at once
	}
	a.orders[o.UserID]++
	for _, line := range lines {
		a.addUnpaid(o.UserID, line.ProductID, line.Quantity)
	}
}

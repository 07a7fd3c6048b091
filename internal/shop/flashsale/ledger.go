package flashsale

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// Field is where in a line each refusal by a sale points.
const Field = "flashSaleId"

var (
	errOtherProduct = shop.Refuse(shop.Invalid, "该活动不是这件商品的", "This flash sale is of another product.").At(Field)
	errNotYet       = shop.Refuse(shop.NotOnSale, "秒杀尚未开始", "This flash sale has not started.").At(Field)
	errClosed       = shop.Refuse(shop.NotOnSale, "秒杀已结束", "This flash sale is over.").At(Field)
	errSoldOut      = shop.Refuse(shop.OutOfStock, "秒杀商品已抢完或剩余不足", "This flash sale is sold out, or has too few left.").At(Field)
	errLimit        = shop.Refuse(shop.LimitReached, "每人限购 %v 件", "Each customer may have %v from this flash sale.").At(Field)
)

// An Attempt is one customer's request under one idempotency key, however often it is sent.
type Attempt struct {
	CustomerID uuid.UUID
	Key        string
}

func (a Attempt) digest() string {
	sum := sha256.Sum256(append(a.CustomerID[:], a.Key...))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}

type buyer struct{ saleID, customerID uuid.UUID }

// A Ledger is some sales, and what some customers have of them, changed in memory and then saved at once.
type Ledger struct {
	now       time.Time
	sales     map[uuid.UUID]*db.FlashSale
	bought    map[buyer]int
	purchases db.FlashPurchasesAddParams
}

// Lock locks sales. Their locks guard the limits per customer too.
func Lock(ctx context.Context, tx *shop.Tx, saleIDs, customerIDs []uuid.UUID) (*Ledger, error) {
	return load(ctx, tx, tx.FlashSalesLock, saleIDs, customerIDs)
}

// Peek is [Lock] without the locks, for a ledger that will not be saved.
func Peek(ctx context.Context, tx *shop.Tx, saleIDs, customerIDs []uuid.UUID) (*Ledger, error) {
	return load(ctx, tx, tx.FlashSalesByID, saleIDs, customerIDs)
}

// readSales is the query that loads sales by their ids, with locks or without.
type readSales func(context.Context, []uuid.UUID) ([]db.FlashSale, error)

func load(ctx context.Context, tx *shop.Tx, read readSales, saleIDs, customerIDs []uuid.UUID) (*Ledger, error) {
	l := &Ledger{now: tx.Now}
	if len(saleIDs) == 0 {
		return l, nil
	}
	sales, err := read(ctx, saleIDs)
	if err != nil {
		return nil, err
	}
	purchases, err := tx.FlashPurchasesByUser(ctx, db.FlashPurchasesByUserParams{SaleIDs: saleIDs, UserIDs: customerIDs})
	if err != nil {
		return nil, err
	}
	l.sales, l.bought = map[uuid.UUID]*db.FlashSale{}, map[buyer]int{}
	for i := range sales {
		l.sales[sales[i].ID] = &sales[i]
	}
	for _, p := range purchases {
		l.bought[buyer{p.SaleID, p.UserID}] += p.Units
	}
	return l, nil
}

// Price returns what a unit costs in a sale, and why the customer cannot have
// that many more. The price is nil if there is no such sale of the product.
func (l *Ledger) Price(saleID, productID, customerID uuid.UUID, units int) (*int64, *shop.Refusal) {
	s := l.sales[saleID]
	switch {
	case s == nil:
		return nil, errNoSale.At(Field)
	case s.ProductID != productID:
		return nil, errOtherProduct
	case PhaseAt(*s, l.now) == Coming:
		return &s.PriceFen, errNotYet
	case PhaseAt(*s, l.now) != Running:
		return &s.PriceFen, errClosed
	case l.bought[buyer{saleID, customerID}]+units > s.PerCustomer:
		return &s.PriceFen, errLimit.With(s.PerCustomer)
	case s.Sold+units > s.Quantity:
		return &s.PriceFen, errSoldOut
	}
	return &s.PriceFen, nil
}

// Buy takes for an order the units of each sale that Price has allowed.
func (l *Ledger) Buy(a Attempt, orderID uuid.UUID, units map[uuid.UUID]int) {
	for saleID, n := range units {
		l.sales[saleID].Sold += n
		l.bought[buyer{saleID, a.CustomerID}] += n
		p := &l.purchases
		p.OrderIDs, p.SaleIDs, p.UserIDs = append(p.OrderIDs, orderID), append(p.SaleIDs, saleID), append(p.UserIDs, a.CustomerID)
		p.Units, p.Attempts = append(p.Units, n), append(p.Attempts, a.digest())
	}
}

// Save writes the purchases, once their orders have been written.
func (l *Ledger) Save(ctx context.Context, tx *shop.Tx) error {
	if len(l.purchases.SaleIDs) == 0 {
		return nil
	}
	if err := tx.FlashPurchasesAdd(ctx, l.purchases); err != nil {
		return err
	}
	return tx.FlashSalesAddSold(ctx, db.FlashSalesAddSoldParams{IDs: l.purchases.SaleIDs, Units: l.purchases.Units})
}

// LockOfOrders locks the sales that some orders bought from.
func LockOfOrders(ctx context.Context, tx *shop.Tx, orderIDs ...uuid.UUID) error {
	return tx.FlashSalesLockByOrder(ctx, orderIDs)
}

// Return gives a cancelled order's units back to their sales, and its customer their allowance.
func Return(ctx context.Context, tx *shop.Tx, orderID uuid.UUID) error {
	purchases, err := tx.FlashPurchasesReturn(ctx, orderID)
	if err != nil || len(purchases) == 0 {
		return err
	}
	if err := LockOfOrders(ctx, tx, orderID); err != nil {
		return err
	}
	var sold db.FlashSalesAddSoldParams
	for _, p := range purchases {
		sold.IDs, sold.Units = append(sold.IDs, p.SaleID), append(sold.Units, -p.Units)
		tx.InvalidateAfterCommit(gateKey(p.SaleID))
	}
	return tx.FlashSalesAddSold(ctx, sold)
}

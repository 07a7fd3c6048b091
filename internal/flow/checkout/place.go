package checkout

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/pay"
	"larder/internal/platform/group"
	"larder/internal/platform/money"
	"larder/internal/platform/pg"
	"larder/internal/platform/rows"
	"larder/internal/platform/telemetry"
	"larder/internal/shop"
	"larder/internal/shop/cart"
	"larder/internal/shop/coupon"
	"larder/internal/shop/flashsale"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

const groupTimeout = 15 * time.Second

var errPriceChanged = shop.Refuse(shop.PriceChanged, "价格有变动，现在合计 ¥%s，请确认", "The total is now ¥%s. Please check it.").At("expectedTotal")

// A Wish is a basket that the customer has confirmed.
type Wish struct {
	Basket Basket
	// ExpectedFen is the total that they saw; nil accepts any.
	ExpectedFen *int64
	Remark      *string
	// FromCart takes the basket's lines out of the customer's cart.
	FromCart bool
}

type request struct {
	key idempotency.Key
	Wish
	id string
}

type result = group.Result[db.Order]

// Place reserves stock, coupon and slot, all or nothing, once for each key. An
// order that comes to nothing is paid at once.
func (s *Service) Place(ctx context.Context, by shop.Actor, key string, w Wish) (db.Order, error) {
	c := shop.Check{Refusals: w.Basket.checkLines().At("checkout")}
	idempotency.Check(&c, key)
	c.OptionalText(w.Remark, shop.MaxNote, "remark")
	if err := c.Err(); err != nil {
		return db.Order{}, err
	}
	var placed db.Order
	err := s.gate.Pass(ctx, flashsale.Attempt{CustomerID: by.ID, Key: key}, w.Basket.wants(), func() (err error) {
		placed, err = s.enqueue(ctx, request{idempotency.Key{Owner: by.ID, Text: key}, w, telemetry.RequestID(ctx)})
		return err
	})
	return placed, err
}

// serve answers a group: it sends back the requests that would wait for a lock, and places the others.
func (s *Service) serve(requests []request) ([]result, error) {
	if err := s.recheckLocked(requests); err != nil {
		return nil, blockedIfTimedOut(err)
	}
	results := make([]result, len(requests))
	var ready []request
	var places []int
	for i, r := range requests {
		if s.isBlocked(r) {
			results[i].Err = errBlocked
		} else {
			ready, places = append(ready, r), append(places, i)
		}
	}
	if len(ready) == 0 {
		return results, nil
	}

	placed, err := s.placeGroup(ready)
	if pg.IsLockTimeout(err) {
		err = cmp.Or(s.findLocked(ready), err)
	}
	if err != nil {
		return nil, blockedIfTimedOut(err)
	}
	for i, place := range places {
		results[place] = placed[i]
	}
	return results, nil
}

func blockedIfTimedOut(err error) error {
	if pg.IsLockTimeout(err) {
		return errBlocked
	}
	return err
}

// placeGroup places all requests at once. If that fails, one may be to blame, so each is
// tried alone; its key makes that safe even if the commit did get through.
func (s *Service) placeGroup(requests []request) ([]result, error) {
	results, err := s.placeAll(requests)
	if err == nil || len(requests) == 1 || pg.IsUnavailable(err) || pg.IsLockTimeout(err) {
		return results, err
	}
	s.env.Log.Warn("placing a group of orders one by one", "size", len(requests), "error", err)
	return rows.Map(requests, func(r request) result {
		alone, err := s.placeAll([]request{r})
		if err != nil {
			return result{Err: blockedIfTimedOut(err)}
		}
		return alone[0]
	}), nil
}

func (s *Service) placeAll(requests []request) ([]result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), groupTimeout)
	defer cancel()
	return shop.Transact(ctx, s.env, shop.System, func(tx *shop.Tx) ([]result, error) {
		var n needs
		for _, r := range requests {
			n.add(r.key.Owner, r.Basket)
		}
		if err := tx.LockTimeoutSet(ctx, lockTimeout.Milliseconds()); err != nil {
			return nil, err
		}
		requestKeys := rows.Map(requests, func(r request) idempotency.Key { return r.key })
		keys, err := idempotency.Lock(ctx, tx, "orderPlace", requestKeys...)
		if err != nil {
			return nil, err
		}
		c, err := s.lockCounter(ctx, tx, n)
		if err != nil {
			return nil, err
		}

		t := till{counter: c, orders: make([]db.Order, 0, len(requests)), lines: make([]db.OrderItem, 0, len(n.products))}
		results := make([]result, len(requests))
		for i, r := range requests {
			results[i].Value.ID, results[i].Err = keys.Do(r.key, r.Wish, func() (uuid.UUID, error) { return t.ring(r) })
			tx.Attribute(results[i].Value.ID, r.id)
		}

		if err := t.save(ctx, tx); err != nil {
			return nil, err
		}
		if err := keys.Save(ctx, tx); err != nil {
			return nil, err
		}
		if err := t.acceptFree(ctx, tx); err != nil {
			return nil, err
		}
		return results, t.answer(ctx, tx, results)
	})
}

// A till turns requests into orders at a locked counter, in memory, and then writes them all.
type till struct {
	*counter
	orders []db.Order
	lines  []db.OrderItem
	spent  []*coupon.Coupon
	bought []db.CartItem
}

// ring places one order, taking what it needs from the counter so that the next request cannot have it.
func (t *till) ring(r request) (uuid.UUID, error) {
	if slices.Contains(t.closed, r.key.Owner) {
		return uuid.Nil, shop.ErrAccountClosed
	}
	d := t.price(r.key.Owner, r.Basket)
	if err := d.At("checkout").Err(); err != nil {
		return uuid.Nil, err
	}
	o := d.Order
	if r.ExpectedFen != nil && *r.ExpectedFen != o.TotalFen {
		return uuid.Nil, errPriceChanged.With(money.Yuan(o.TotalFen))
	}
	o.ID, o.OrderNo, o.Status, o.Version, o.Remark = shop.NewID(), shop.NewNumber(t.now), db.OrderStatusCreated, 1, r.Remark

	if d.coupon != nil {
		if err := d.coupon.Attach(o.ID); err != nil {
			return uuid.Nil, err
		}
		t.spent = append(t.spent, d.coupon)
	}
	if d.Slot != nil {
		t.calendar.Book(d.Slot)
	}
	t.sales.Buy(flashsale.Attempt{CustomerID: o.UserID, Key: r.key.Text}, o.ID, d.flash)
	for i, line := range d.Lines {
		line.ID, line.OrderID = shop.NewID(), o.ID
		t.stock.Reserve(line, d.draws[i])
		t.lines = append(t.lines, line)
	}
	if r.FromCart {
		for _, line := range r.Basket.Lines {
			t.bought = append(t.bought, db.CartItem{UserID: o.UserID, ProductID: line.ProductID, Cut: line.Cut})
		}
	}
	t.allowances.Use(o, d.Lines)
	t.orders = append(t.orders, o)
	return o.ID, nil
}

func (t *till) save(ctx context.Context, tx *shop.Tx) error {
	if len(t.orders) == 0 {
		return nil
	}
	if err := order.Add(ctx, tx, t.orders, t.lines); err != nil {
		return err
	}
	if err := cart.Remove(ctx, tx, t.bought); err != nil {
		return err
	}
	if err := coupon.Save(ctx, tx, t.spent...); err != nil {
		return err
	}
	if err := t.calendar.Save(ctx, tx); err != nil {
		return err
	}
	if err := t.sales.Save(ctx, tx); err != nil {
		return err
	}
	return t.stock.Save(ctx, tx)
}

// acceptFree takes the orders that come to nothing as paid.
func (t *till) acceptFree(ctx context.Context, tx *shop.Tx) error {
	for i := range t.orders {
		if o := &t.orders[i]; o.TotalFen == 0 {
			if err := pay.Accept(ctx, tx, o, payment.Receipt{At: tx.Now}); err != nil {
				return err
			}
		}
	}
	return nil
}

// answer fills in the order of each result that has only its id: one placed just now, or by an earlier use of the key.
func (t *till) answer(ctx context.Context, tx *shop.Tx, results []result) error {
	orders := rows.Index(t.orders, func(o db.Order) uuid.UUID { return o.ID })
	var earlier []uuid.UUID
	for _, r := range results {
		if _, placed := orders[r.Value.ID]; r.Err == nil && !placed {
			earlier = append(earlier, r.Value.ID)
		}
	}
	if len(earlier) > 0 {
		found, err := tx.OrdersByID(ctx, earlier)
		if err != nil {
			return err
		}
		for _, o := range found {
			orders[o.ID] = o
		}
	}
	for i := range results {
		results[i].Value = orders[results[i].Value.ID]
	}
	return nil
}

package cart

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"larder/internal/shop"
	"larder/internal/shop/cart"
	"larder/internal/shop/catalog"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/member"
	"larder/internal/shop/order"
	"larder/internal/shop/user"
)

// Add puts more units in the cart.
func (s *Service) Add(ctx context.Context, by shop.Actor, k cart.Key, units int) error {
	var c shop.Check
	if !c.Int(units, 1, shop.MaxLineQuantity, "quantity") {
		return c.Err()
	}
	return s.Env.InTx(ctx, by, func(tx *shop.Tx) error {
		_, err := idempotency.OnceIfKeyed(ctx, tx, func() (uuid.UUID, error) {
			mine, err := lockCart(ctx, tx)
			if err != nil {
				return uuid.Nil, err
			}
			return k.ProductID, set(ctx, tx, mine, k, mine.Line(k).Quantity+units)
		})
		return err
	})
}

// Set says how many units a line has; none removes it.
func (s *Service) Set(ctx context.Context, by shop.Actor, k cart.Key, units int) error {
	return s.change(ctx, by, func(tx *shop.Tx, mine *cart.Cart) error { return set(ctx, tx, mine, k, units) })
}

// set leaves stock to be flagged, not refused: it may be there by the time of ordering.
func set(ctx context.Context, tx *shop.Tx, mine *cart.Cart, k cart.Key, units int) error {
	var c shop.Check
	if !c.Int(units, 0, shop.MaxLineQuantity, "quantity") {
		return c.Err()
	}
	p, err := tx.ProductGet(ctx, k.ProductID)
	if err != nil {
		return shop.IfMissing(err, shop.ErrNoProduct.At("productId"))
	}
	line := mine.Line(k)
	if refusal := catalog.CheckOffered(catalog.ListingOf(p), k.Cut); refusal != nil && units > line.Quantity {
		return refusal
	}
	if line.Quantity == 0 {
		memberPrices, err := member.LoadPrices(ctx, tx.Queries, []uuid.UUID{tx.By.ID}, []uuid.UUID{p.ID})
		if err != nil {
			return err
		}
		line.SeenFen = unitFen(memberPrices, tx.By.ID, p)
	}
	line.Quantity = units
	return mine.Save(ctx, tx, line)
}

// AcceptPrices notes that the customer has seen today's prices.
func (s *Service) AcceptPrices(ctx context.Context, by shop.Actor) error {
	return s.change(ctx, by, func(tx *shop.Tx, mine *cart.Cart) error {
		lines, err := priceLines(ctx, tx.Queries, by, mine.Lines)
		if err != nil {
			return err
		}
		for _, l := range lines {
			if l.PriceChanged() {
				l.SeenFen = l.UnitFen
				if err := mine.Save(ctx, tx, l.CartItem); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// Clear empties the cart.
func (s *Service) Clear(ctx context.Context, by shop.Actor) error {
	return s.change(ctx, by, func(tx *shop.Tx, _ *cart.Cart) error { return cart.Clear(ctx, tx, by.ID) })
}

// OrderAgain sees to it that the cart has at least what an earlier order had,
// so it is safe to repeat. New lines carry that order's prices, and whatever has
// changed or gone since is flagged rather than left out.
func (s *Service) OrderAgain(ctx context.Context, by shop.Actor, orderNo string) error {
	return s.change(ctx, by, func(tx *shop.Tx, mine *cart.Cart) error {
		o, err := order.Find(ctx, tx.Queries, by, orderNo)
		if err != nil {
			return err
		}
		bought, err := order.Lines(ctx, tx.Queries, o.ID)
		if err != nil {
			return err
		}
		wanted := map[cart.Key]int{}
		for _, l := range bought {
			k := cart.Key{ProductID: l.ProductID, Cut: *cmp.Or(l.Cut, new(""))}
			wanted[k] = min(wanted[k]+l.Quantity, shop.MaxLineQuantity)
			line := mine.Line(k)
			if line.Quantity == 0 {
				line.SeenFen = l.PriceFen
			}
			line.Quantity = max(line.Quantity, wanted[k])
			if err := mine.Save(ctx, tx, line); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) change(ctx context.Context, by shop.Actor, work func(*shop.Tx, *cart.Cart) error) error {
	return s.Env.InTx(ctx, by, func(tx *shop.Tx) error {
		mine, err := lockCart(ctx, tx)
		if err != nil {
			return err
		}
		return work(tx, mine)
	})
}

// lockCart returns the actor's cart, under their lock.
func lockCart(ctx context.Context, tx *shop.Tx) (*cart.Cart, error) {
	if _, err := user.Lock(ctx, tx, tx.By.ID); err != nil {
		return nil, err
	}
	return cart.Load(ctx, tx.Queries, tx.By.ID)
}

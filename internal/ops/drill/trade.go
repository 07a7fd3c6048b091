package drill

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/flow/checkout"
	"larder/internal/flow/stock"
	"larder/internal/shop"
	"larder/internal/shop/auth"
	"larder/internal/shop/catalog"
	"larder/internal/shop/delivery"
	"larder/internal/shop/flashsale"
	"larder/internal/shop/inventory"
	"larder/internal/shop/store"
	"larder/internal/shop/user"
)

// trade is the smoke test: goods come in, and a new customer signs in, orders them and cancels.
// It brings its own goods and slot, so that neither bare shelves nor a holiday fail it.
func trade(ctx context.Context, env *shop.Env) error {
	name, later := "drill-"+rand.Text()[:12], env.Now().AddDate(2, 0, 0)
	var (
		product  db.Product
		slot     db.DeliverySlot
		customer shop.Actor
		placed   db.Order
	)
	for _, step := range []struct {
		what string
		do   func() (err error)
	}{
		{"add a product", func() (err error) {
			product, err = catalog.New(env).CreateProduct(ctx, shop.System, db.Product{Code: name, Name: name, PriceFen: 1000, Unit: "份", Status: db.ProductStatusActive})
			return err
		}},
		{"receive a batch", func() error {
			if err := inventory.New(env, time.Hour).RequireCertificates(ctx, shop.System, nil, false); err != nil {
				return err
			}
			receipt := inventory.Receipt{
				ProductID: product.ID, BatchNo: name, Quantity: 1, ExpiresAt: later.AddDate(0, 1, 0),
			}
			_, err := stock.Receive(ctx, env, shop.System, store.First, receipt, nil)
			return err
		}},
		{"add a slot", func() (err error) {
			slot, err = delivery.New(env).CreateSlot(ctx, shop.System, delivery.Slot{StartsAt: later, EndsAt: later.Add(time.Hour), Capacity: 1})
			return err
		}},
		{"sign a customer in", func() (err error) {
			customer, err = signIn(ctx, env, name)
			return err
		}},
		{"place an order", func() (err error) {
			basket := checkout.Basket{Lines: []checkout.Line{{ProductID: product.ID, Quantity: 1}}, Fulfilment: db.FulfilmentPickup, SlotID: &slot.ID}
			orders := checkout.New(env, store.First, flashsale.NewGate(env), time.Hour)
			placed, err = orders.Place(ctx, customer, name, checkout.Request{Basket: basket})
			return err
		}},
		{"cancel the order", func() error {
			_, err := cancel.Request(ctx, env, customer, placed.OrderNo, "drill", true)
			return err
		}},
	} {
		if err := step.do(); err != nil {
			return fmt.Errorf("the smoke test could not %s: %w", step.what, err)
		}
	}
	return nil
}

func signIn(ctx context.Context, env *shop.Env, openID string) (shop.Actor, error) {
	sessions := auth.New(env)
	session, err := shop.Transact(ctx, env, shop.System, func(tx *shop.Tx) (auth.Session, error) {
		session, id, _, err := sessions.LogInWithWeChat(ctx, tx, openID, "")
		if err != nil {
			return session, err
		}
		return session, user.Register(ctx, tx, id)
	})
	if err != nil {
		return shop.Actor{}, err
	}
	token, err := sessions.Verify(session.AccessToken)
	if err != nil {
		return shop.Actor{}, err
	}
	return sessions.Authenticate(ctx, token)
}

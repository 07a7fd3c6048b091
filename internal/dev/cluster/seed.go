package cluster

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/demo/wechatsim"
	"larder/internal/flow/stock"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/store"
	"larder/internal/shop/user"
)

// A Customer has signed in.
type Customer struct {
	ID    uuid.UUID
	Token string
}

// SignUp signs n customers in. Customer i can do so again with the simulator's code "customer<i>".
func (c *Cluster) SignUp(ctx context.Context, n int) (customers []Customer, err error) {
	err = c.App.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		for i := range n {
			session, id, _, err := c.App.Auth.LogInWithWeChat(ctx, tx, wechatsim.OpenID(fmt.Sprint("customer", i)), "")
			if err != nil {
				return err
			}
			if err := user.Register(ctx, tx, id); err != nil {
				return err
			}
			customers = append(customers, Customer{id, session.AccessToken})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	_, err = c.App.Pool.Exec(ctx, "ANALYZE users, user_credentials, user_sessions")
	return customers, err
}

// Stock puts a product on sale, with one batch whose number is the product's code.
func (c *Cluster) Stock(ctx context.Context, p db.Product, units int) (db.Product, error) {
	p.Status = db.ProductStatusActive
	p, err := c.App.Catalog.CreateProduct(ctx, shop.System, p)
	if err != nil {
		return p, err
	}
	receipt := inventory.Receipt{
		ProductID: p.ID,
		BatchNo:   p.Code,
		Quantity:  units,
		ExpiresAt: c.App.Now().AddDate(0, 0, 7),
	}
	_, err = stock.Receive(ctx, c.App.Env, shop.System, store.First, receipt, nil)
	return p, err
}

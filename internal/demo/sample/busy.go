package sample

import (
	"context"
	"math/rand/v2"

	"larder/internal/app"
	"larder/internal/demo/wechatsim"
	"larder/internal/flow/checkout"
	"larder/internal/shop"
)

// Buy has one of the regulars order and pay. The shop is the user's to change, so it is
// no error if it refuses: the cut may be sold out, the day closed or the customer suspended.
func Buy(ctx context.Context, a *app.App, wechat *wechatsim.Simulator) error {
	err := buy(ctx, &trade{App: a, wechat: wechat, buyers: map[int]buyer{}}, dice{rand.New(rand.NewPCG(rand.Uint64(), 0))})
	if shop.RefusalsIn(err) == nil {
		return err
	}
	a.Log.InfoContext(ctx, "a sample customer was turned away", "error", err)
	return nil
}

func buy(ctx context.Context, t *trade, d dice) (err error) {
	if t.products, err = productsOnSale(ctx, t.App); err != nil {
		return err
	}
	b, err := t.buyer(ctx, regular(d.early(len(surnames))))
	if err != nil {
		return err
	}
	o, err := t.place(ctx, b, checkout.Request{Basket: t.basket(b, d.basket())})
	if err != nil {
		return err
	}
	return t.pay(ctx, b, o)
}

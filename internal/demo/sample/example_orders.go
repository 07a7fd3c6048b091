package sample

import (
	"context"
	"fmt"
	"slices"

	"larder/db"
	"larder/internal/flow/aftersale"
	"larder/internal/flow/cancel"
	"larder/internal/flow/checkout"
	"larder/internal/shop/order"
)

// An exhibit is an order that is left in some status. The nth is the nth customer's.
type exhibit struct {
	reaches db.OrderStatus
	basket  []line
}

var exhibits = []exhibit{
	{db.OrderStatusCompleted, []line{{"PORK-BELLY", "", 3}, {"PORK-RIBS", "", 1}}},
	{db.OrderStatusDelivered, []line{{"BEEF-RIBEYE", "", 2}}},
	{db.OrderStatusDelivering, []line{{"CHICKEN-HEN", "", 1}, {"PORK-MARROW", "", 1}}},
	{db.OrderStatusPacked, []line{{"LAMB-ROLL", "", 2}, {"BEEF-ROLL", "", 2}, {"OFFAL-TRIPE", "", 1}}},
	{db.OrderStatusPaid, []line{{"BEEF-BRISKET", "", 1}, {"CHICKEN-WING", "", 1}}},
	{db.OrderStatusCreated, []line{{"READY-SAUSAGE", "", 2}}},
	{db.OrderStatusCancelled, []line{{"LAMB-SPINE", "", 1}}},
}

func (t *trade) showEachStatus(ctx context.Context) error {
	for i, e := range exhibits {
		if err := t.show(ctx, i+1, e); err != nil {
			return fmt.Errorf("the order of %s: %w", nameOf(i+1), err)
		}
	}
	return t.catchUp(ctx)
}

// show also has a delivered order complained of, and a completed one praised.
func (t *trade) show(ctx context.Context, n int, e exhibit) error {
	b, err := t.buyer(ctx, n)
	if err != nil {
		return err
	}
	o, err := t.place(ctx, b, checkout.Request{Basket: t.basket(b, e.basket)})
	if err != nil {
		return err
	}
	if e.reaches == db.OrderStatusCancelled {
		_, err := cancel.Request(ctx, t.Env, b.Actor, o.OrderNo, "选错了商品", false)
		return err
	}
	way := []db.OrderStatus{db.OrderStatusPaid, db.OrderStatusPacked, db.OrderStatusDelivering, db.OrderStatusDelivered, db.OrderStatusCompleted}
	for _, next := range way[:slices.Index(way, e.reaches)+1] {
		if err := t.advance(ctx, b, o, next); err != nil {
			return err
		}
	}
	switch e.reaches {
	case db.OrderStatusDelivered:
		_, err = t.AfterSales.Apply(ctx, b.Actor, newKey(), aftersale.Request{OrderNo: o.OrderNo, Type: db.AfterSaleTypeRefund, Reason: "送到时冰袋已经化了"})
	case db.OrderStatusCompleted:
		err = t.praise(ctx, b, o)
	default:
	}
	return err
}

func (t *trade) advance(ctx context.Context, b buyer, o db.Order, to db.OrderStatus) (err error) {
	switch to {
	case db.OrderStatusPaid:
		err = t.pay(ctx, b, o)
	case db.OrderStatusPacked:
		_, err = t.Fulfil.Pack(ctx, t.packer, o.OrderNo, nil, order.Packing{})
	case db.OrderStatusDelivering:
		err = t.setOut(ctx, t.busyRider, o)
	case db.OrderStatusDelivered:
		err = t.deliver(ctx, t.busyRider, o)
	default:
		_, err = t.Fulfil.Complete(ctx, b.Actor, o.OrderNo)
	}
	return err
}

func (t *trade) praise(ctx context.Context, b buyer, o db.Order) error {
	lines, err := order.Lines(ctx, t.DB, o.ID)
	if err != nil {
		return err
	}
	for i, says := range []opinion{{5, "很新鲜，肥瘦正好，红烧很香。", ""}, {4, "分量足，送到时还是冰凉的。", ""}} {
		if _, err := t.review(ctx, b, o, lines[i].ID, says); err != nil {
			return err
		}
	}
	return nil
}

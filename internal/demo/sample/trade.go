package sample

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/app"
	"larder/internal/demo/wechatsim"
	"larder/internal/flow/checkout"
	"larder/internal/flow/fulfil"
	"larder/internal/flow/review"
	"larder/internal/shop"
	"larder/internal/shop/order"
	"larder/worker"
)

// A trade is the shop with its people, and the steps that they take with an order.
type trade struct {
	*app.App
	wechat   *wechatsim.Simulator
	worker   *worker.Worker
	products map[string]uuid.UUID
	buyers   map[int]buyer

	packer, clerk, owner shop.Actor
	// Only busyRider is left with work, so that the story's rider starts with free hands.
	storyRider, busyRider shop.Actor
}

func newTrade(ctx context.Context, a *app.App, wechat *wechatsim.Simulator) (*trade, error) {
	t := &trade{App: a, wechat: wechat, worker: worker.New(a), buyers: map[int]buyer{}}
	var failures [6]error
	t.products, failures[0] = productsOnSale(ctx, a)
	t.packer, failures[1] = atWork(ctx, a, "packer", shop.Staff)
	t.clerk, failures[2] = atWork(ctx, a, "clerk", shop.Staff)
	t.owner, failures[3] = atWork(ctx, a, "owner", shop.Staff)
	t.storyRider, failures[4] = atWork(ctx, a, "rider1", shop.Rider)
	t.busyRider, failures[5] = atWork(ctx, a, "rider2", shop.Rider)
	return t, errors.Join(failures[:]...)
}

// A line is some units of the cut with a code.
type line struct {
	code, cutAs string
	quantity    int
}

// basket has lines delivered in the earliest slot.
func (t *trade) basket(b buyer, lines []line) checkout.Basket {
	basket := checkout.Basket{Fulfilment: db.FulfilmentDelivery, AddressID: &b.addressID}
	for _, l := range lines {
		basket.Lines = append(basket.Lines, checkout.Line{ProductID: t.products[l.code], Cut: l.cutAs, Quantity: l.quantity})
	}
	return basket
}

func (t *trade) place(ctx context.Context, b buyer, w checkout.Request) (db.Order, error) {
	return t.Checkout.Place(ctx, b.Actor, newKey(), w)
}

func newKey() string { return shop.NewID().String() }

func (t *trade) pay(ctx context.Context, b buyer, o db.Order) error {
	request, err := t.Pay.Start(ctx, b.Actor, o.OrderNo)
	if err == nil {
		_, err = t.wechat.Pay(ctx, request.Package)
	}
	return err
}

// catchUp has the worker do all that is due, and WeChat deliver all that follows from it.
func (t *trade) catchUp(ctx context.Context) error {
	return errors.Join(t.worker.Drain(ctx), t.wechat.Wait(ctx))
}

// setOut has a rider leave with a packed order. It does not wait for the worker to make the task.
func (t *trade) setOut(ctx context.Context, rider shop.Actor, o db.Order) error {
	paid := order.Paid{Ref: order.Ref{OrderID: o.ID}}
	if err := t.InTx(ctx, shop.System, func(tx *shop.Tx) error { return t.Fulfil.OfferToRiders(ctx, tx, paid) }); err != nil {
		return err
	}
	task, err := t.DB.TaskByOrder(ctx, o.ID)
	if err != nil {
		return err
	}
	if _, err := t.Fulfil.TakeTask(ctx, rider, task.ID); err != nil {
		return err
	}
	_, err = t.Fulfil.PickUp(ctx, rider, task.ID)
	return err
}

func (t *trade) deliver(ctx context.Context, rider shop.Actor, o db.Order) error {
	task, err := t.DB.TaskByOrder(ctx, o.ID)
	if err == nil {
		_, err = t.Fulfil.Deliver(ctx, rider, task.ID, fulfil.Proof{})
	}
	return err
}

// An opinion is what a customer says of a line.
type opinion struct {
	rating int
	text   string
	// reply is empty where the shop makes none.
	reply string
}

func (t *trade) review(ctx context.Context, b buyer, o db.Order, lineID uuid.UUID, says opinion) (db.Review, error) {
	return t.Reviews.Write(ctx, b.Actor, review.Draft{OrderNo: o.OrderNo, LineID: lineID, Rating: says.rating, Text: new("示例评价：" + says.text)})
}

// Package editorder lets staff change where and when an order goes, and record a hand-over that nobody
// entered. It never changes an amount.
package editorder

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/phone"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/delivery"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/user"
)

var (
	errOver      = shop.Refuse(shop.WrongState, "订单已送达或已取消，只能修改内部备注", "This order has been delivered or cancelled. Only its staff note can be changed.")
	errPacked    = shop.Refuse(shop.WrongState, "订单已打包，不能再修改备注", "This order has been packed, so its remark would reach nobody.").At("remark")
	errNoAddress = shop.Refuse(shop.WrongState, "该自提订单没有地址", "This pickup order has no address to change.")
)

// An Edit changes what it gives, and leaves the rest. An empty remark or note clears it.
type Edit struct {
	Contact, Phone    *string
	Place             *user.Place
	SlotID            *uuid.UUID
	Remark, StaffNote *string
}

// Order applies an edit to an order that still has the version that staff saw.
func Order(ctx context.Context, env *shop.Env, by shop.Actor, orderNo string, version int, e Edit) (db.Order, error) {
	var c shop.Check
	c.OptionalText(e.Remark, shop.MaxNote, "remark")
	c.OptionalText(e.StaffNote, shop.MaxNote, "staffNote")
	if e.Contact != nil {
		user.CheckContact(&c, *e.Contact)
	}
	if e.Phone != nil {
		number, ok := phone.Parse(*e.Phone)
		c.That(ok, shop.ErrBadPhone, "phone")
		e.Phone = &number
	}
	if e.Place != nil {
		c.Refusals = append(c.Refusals, e.Place.Check().At("place")...)
	}
	if err := c.Err(); err != nil {
		return db.Order{}, err
	}

	return order.Change(ctx, env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if err := order.CheckVersion(*o, &version); err != nil {
			return err
		}
		before := *o
		if err := e.apply(ctx, env, tx, o); err != nil {
			return err
		}
		if err := order.SaveEdit(ctx, tx, o); err != nil {
			return err
		}
		if err := e.announce(ctx, env, tx, before, *o); err != nil {
			return err
		}
		// The audit log outlives an account, so it says which of a person's details changed, but not to what.
		type state struct {
			Version int        `json:"version"`
			SlotID  *uuid.UUID `json:"slotId"`
			Changed []string   `json:"changed,omitempty"`
		}
		return audit.Record(ctx, tx, audit.Entry{
			Action: "orderUpdate", Target: audit.Target("order", o.OrderNo),
			Before: state{before.Version, before.SlotID, nil}, After: state{o.Version, o.SlotID, e.fields()},
		})
	})
}

func (e Edit) readdresses() bool { return e.Contact != nil || e.Phone != nil || e.Place != nil }

// showsToCustomer is false of an edit that changes only the staff note.
func (e Edit) showsToCustomer() bool { return e.readdresses() || e.SlotID != nil || e.Remark != nil }

func (e Edit) fields() (names []string) {
	given := []bool{e.Contact != nil, e.Phone != nil, e.Place != nil, e.SlotID != nil, e.Remark != nil, e.StaffNote != nil}
	for i, name := range []string{"contact", "phone", "place", "slotId", "remark", "staffNote"} {
		if given[i] {
			names = append(names, name)
		}
	}
	return names
}

func (e Edit) apply(ctx context.Context, env *shop.Env, tx *shop.Tx, o *db.Order) error {
	switch {
	case e.showsToCustomer() && !order.StateMachine.Allows(o.Status, db.OrderStatusCancelled):
		return errOver
	case e.Remark != nil && o.PackedAt != nil:
		return errPacked
	case e.readdresses() && o.Contact == nil:
		return errNoAddress
	}
	setText(&o.Remark, e.Remark)
	setText(&o.StaffNote, e.StaffNote)
	setText(&o.Contact, e.Contact)
	if e.Phone != nil {
		o.PhoneSealed = env.Keys.Seal(*e.Phone)
		o.PhoneHash, o.PhoneTailHash = env.Keys.Hash(phone.WithoutExtension(*e.Phone)), env.Keys.Hash(phone.Tail(*e.Phone))
	}
	if e.Place != nil {
		if err := move(ctx, tx, o, *e.Place); err != nil {
			return err
		}
	}
	if e.SlotID == nil || o.SlotID != nil && *o.SlotID == *e.SlotID {
		return nil
	}
	slot, err := delivery.Rebook(ctx, tx, *o, *e.SlotID)
	if err == nil {
		o.SlotID, o.DeliveryWindow = &slot.ID, delivery.Window(slot)
		err = inventory.CheckGoodUntil(ctx, tx, o.ID, slot.EndsAt)
	}
	return shop.RefusalsAt(err, "slotId")
}

func setText(field **string, given *string) {
	if given == nil {
		return
	}
	if *field = given; strings.TrimSpace(*given) == "" {
		*field = nil
	}
}

// move keeps the fee that the customer agreed to, but only within the shop's zones.
func move(ctx context.Context, tx *shop.Tx, o *db.Order, to user.Place) error {
	o.Province, o.City, o.District, o.Detail = to.Province, to.City, to.District, &to.Detail
	o.Lat, o.Lng = to.Location.Columns()
	if o.Fulfilment != db.FulfilmentDelivery {
		return nil
	}
	zones, err := tx.ZoneList(ctx)
	if err != nil {
		return err
	}
	address := db.UserAddress{Province: o.Province, City: o.City, District: o.District, Detail: to.Detail, Lat: o.Lat, Lng: o.Lng}
	if _, refusal := delivery.Fee(zones, address, o.SubtotalFen); refusal != nil && refusal.Code == shop.OutOfZone {
		return refusal.At("place")
	}
	return nil
}

// announce tells the customer and the rider.
func (e Edit) announce(ctx context.Context, env *shop.Env, tx *shop.Tx, before, o db.Order) error {
	if !e.showsToCustomer() {
		return nil
	}
	changes, err := changesBetween(env, before, o)
	if err != nil {
		return err
	}
	if err := order.AddToTimeline(ctx, tx, o, order.TimelineEntry{Kind: db.OrderEventKindEdited, Changes: changes}); err != nil {
		return err
	}
	if o.Fulfilment != db.FulfilmentDelivery {
		return nil
	}
	number, err := env.Keys.Open(o.PhoneSealed)
	if err != nil {
		return err
	}
	return delivery.RefreshTask(ctx, tx, o, number)
}

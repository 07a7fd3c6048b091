package fulfil

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/refund"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/asset"
	"larder/internal/shop/audit"
	"larder/internal/shop/delivery"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
)

// Every step in this file is safe to repeat.

var (
	errNotPacked   = shop.Refuse(shop.WrongState, "订单还未打包", "This order has not been packed yet.")
	errNotCarrying = shop.Refuse(shop.WrongState, "取货之后、送达之前才能查看电话", "The number is shown only while you have the parcel.")
	errNeedsProof  = shop.Refuse(shop.Invalid, "请输入收货码或上传照片", "Please enter the customer's code, or add a photo.").At("code")
)

// A ride is a delivery task with its locked order.
type ride struct {
	task  db.DeliveryTask
	order db.Order
}

// TakeTask gives a waiting task to the first rider who asks.
func (s *Service) TakeTask(ctx context.Context, by shop.Actor, taskID uuid.UUID) (db.DeliveryTask, error) {
	return s.changeTask(ctx, by, taskID, audit.Entry{Action: "deliveryTaskClaim"}, func(tx *shop.Tx, r *ride) (bool, error) {
		return r.step(ctx, tx, db.TaskStatusClaimed, order.TimelineEntry{Kind: db.OrderEventKindClaimed})
	})
}

// AssignTask gives a task to a rider, taking it from whoever has it.
func (s *Service) AssignTask(ctx context.Context, by shop.Actor, taskID, riderID uuid.UUID) (db.DeliveryTask, error) {
	return s.changeTask(ctx, by, taskID, audit.Entry{Action: "deliveryTaskAssign"}, func(tx *shop.Tx, r *ride) (bool, error) {
		earlierID := r.task.RiderID
		if moved, err := delivery.AssignTask(ctx, tx, &r.task, riderID); err != nil || !moved {
			return false, err
		}
		change, err := riderChange(ctx, tx, earlierID, riderID)
		if err != nil {
			return false, err
		}
		return true, order.AddToTimeline(ctx, tx, r.order, order.TimelineEntry{Kind: db.OrderEventKindClaimed, Changes: []order.FieldChange{change}})
	})
}

// riderChange names two riders for the timeline. The first is nil for a task that nobody had.
func riderChange(ctx context.Context, tx *shop.Tx, from *uuid.UUID, to uuid.UUID) (order.FieldChange, error) {
	fromID := rows.Or(from, uuid.Nil)
	found, err := tx.AccountsByID(ctx, []uuid.UUID{fromID, to})
	riders := rows.Index(found, func(a db.AdminAccount) uuid.UUID { return a.ID })
	return order.FieldChange{Field: order.FieldRider, Before: riders[fromID].Name, After: riders[to].Name}, err
}

// GiveBackTask offers a task to all riders again. The reason is for the shop, not the customer.
func (s *Service) GiveBackTask(ctx context.Context, by shop.Actor, taskID uuid.UUID, reason string) (db.DeliveryTask, error) {
	var c shop.Check
	if !c.OptionalText(&reason, shop.MaxNote, "reason") {
		return db.DeliveryTask{}, c.Err()
	}
	return s.changeTask(ctx, by, taskID, audit.Entry{Action: "deliveryTaskGiveBack", Reason: reason}, func(tx *shop.Tx, r *ride) (bool, error) {
		return r.step(ctx, tx, db.TaskStatusPending, order.TimelineEntry{Kind: db.OrderEventKindUnclaimed})
	})
}

// PickUp records that the rider has left with a packed order.
func (s *Service) PickUp(ctx context.Context, by shop.Actor, taskID uuid.UUID) (db.DeliveryTask, error) {
	if err := s.askWeChat(ctx, by, taskID); err != nil {
		return db.DeliveryTask{}, err
	}
	return s.changeTask(ctx, by, taskID, audit.Entry{Action: "deliveryTaskPickUp"}, func(tx *shop.Tx, r *ride) (bool, error) {
		return r.leave(ctx, tx)
	})
}

// ReportNobodyHome records that the rider could not hand the order over. The customer sees the note.
func (s *Service) ReportNobodyHome(ctx context.Context, by shop.Actor, taskID uuid.UUID, note *string) (db.DeliveryTask, error) {
	var c shop.Check
	if !c.OptionalText(note, shop.MaxNote, "note") {
		return db.DeliveryTask{}, c.Err()
	}
	return s.changeTask(ctx, by, taskID, audit.Entry{Action: "deliveryTaskNobodyHome"}, func(tx *shop.Tx, r *ride) (bool, error) {
		return r.step(ctx, tx, db.TaskStatusNobodyHome, order.TimelineEntry{Kind: db.OrderEventKindNobodyHome, Note: note})
	})
}

// TryAgain sends the same rider back to a door where nobody was home.
func (s *Service) TryAgain(ctx context.Context, by shop.Actor, taskID uuid.UUID) (db.DeliveryTask, error) {
	if err := s.askWeChat(ctx, by, taskID); err != nil {
		return db.DeliveryTask{}, err
	}
	return s.changeTask(ctx, by, taskID, audit.Entry{Action: "deliveryTaskTryAgain"}, func(tx *shop.Tx, r *ride) (bool, error) {
		if r.task.Status == db.TaskStatusClaimed && !delivery.BelongsToAnotherRider(r.task, by) {
			return false, delivery.TaskStateMachine.Refusal // only the rider can say that they have the parcel
		}
		return r.leave(ctx, tx)
	})
}

// Proof shows that an order was delivered. Both parts may be left out.
type Proof struct {
	// Code is the one that the customer read out.
	Code     *string
	ImageIDs []uuid.UUID
}

// Deliver records that the customer has the order, unless its goods have been recalled or have expired on the way.
func (s *Service) Deliver(ctx context.Context, by shop.Actor, taskID uuid.UUID, proof Proof) (db.DeliveryTask, error) {
	var kind *db.DeliveryProof
	if len(proof.ImageIDs) > 0 {
		kind = new(db.DeliveryProofPhoto)
	}
	if proof.Code != nil {
		if err := s.checkCode(ctx, by, taskID, *proof.Code); err != nil {
			return db.DeliveryTask{}, err
		}
		kind = new(db.DeliveryProofCode)
	}
	if err := s.askWeChat(ctx, by, taskID); err != nil {
		return db.DeliveryTask{}, err
	}
	return s.changeTask(ctx, by, taskID, audit.Entry{Action: "deliveryTaskDeliver"}, func(tx *shop.Tx, r *ride) (bool, error) {
		if r.task.Status == db.TaskStatusPickedUp {
			r.task.Proof = kind
		}
		if moved, err := delivery.MoveTask(ctx, tx, &r.task, db.TaskStatusDelivered); err != nil || !moved {
			return false, err
		}
		if err := refund.CheckDeliverable(ctx, tx, r.order); err != nil {
			return false, err
		}
		if err := inventory.CheckNotRecalledOrExpired(ctx, tx, r.order.ID); err != nil {
			return false, err
		}
		if kind == nil && s.NeedsProof {
			return false, errNeedsProof
		}
		if err := asset.Attach(ctx, tx, db.AssetPurposeDelivery, r.order.ID, proof.ImageIDs); err != nil {
			return false, shop.RefusalsAt(err, "imageIds")
		}
		return true, order.Move(ctx, tx, &r.order, db.OrderStatusDelivered, tx.Now)
	})
}

// askWeChat finds out whether a task's order has been refunded, before its goods move on.
func (s *Service) askWeChat(ctx context.Context, by shop.Actor, taskID uuid.UUID) error {
	task, err := s.Env.DB.TaskGet(ctx, taskID)
	if err != nil || delivery.BelongsToAnotherRider(task, by) {
		return shop.IfMissing(err, nil) // the step itself refuses both
	}
	return s.Refunds.Verify(ctx, task.OrderID)
}

// checkCode lets a rider try a code only on a task of their own.
func (s *Service) checkCode(ctx context.Context, by shop.Actor, taskID uuid.UUID, code string) error {
	task, err := s.Env.DB.TaskGet(ctx, taskID)
	switch {
	case err != nil:
		return shop.IfMissing(err, delivery.ErrNoTask)
	case delivery.BelongsToAnotherRider(task, by):
		return delivery.ErrNoTask
	case task.Status != db.TaskStatusPickedUp && task.Status != db.TaskStatusDelivered:
		return delivery.TaskStateMachine.Refusal
	}
	return delivery.CheckDeliveryCode(ctx, s.Env, by, task.OrderID, code)
}

// A Contact is whom a rider calls.
type Contact struct{ Name, Phone string }

// RevealContact shows the rider who is carrying an order its contact in full, and audits each look.
func (s *Service) RevealContact(ctx context.Context, by shop.Actor, taskID uuid.UUID) (Contact, error) {
	return shop.Transact(ctx, s.Env, by, func(tx *shop.Tx) (none Contact, err error) {
		r, err := lockRide(ctx, tx, taskID)
		switch {
		case err != nil:
			return none, err
		case delivery.BelongsToAnotherRider(r.task, by):
			return none, delivery.ErrNoTask
		case !delivery.HasParcel(r.task):
			return none, errNotCarrying
		}
		number, err := s.Env.Keys.Open(r.order.PhoneSealed)
		if err != nil {
			return none, err
		}
		return Contact{*r.order.Contact, number}, audit.Record(ctx, tx, audit.Entry{
			Action: "deliveryTaskRevealPhone", Target: audit.Target("task", taskID), After: r.state(),
		})
	})
}

// step moves the task, and tells its order's timeline.
func (r *ride) step(ctx context.Context, tx *shop.Tx, to db.TaskStatus, entry order.TimelineEntry) (moved bool, err error) {
	if moved, err := delivery.MoveTask(ctx, tx, &r.task, to); err != nil || !moved {
		return false, err
	}
	return true, order.AddToTimeline(ctx, tx, r.order, entry)
}

// leave sets the rider on their way, unless the goods have become unfit or their money has gone back.
func (r *ride) leave(ctx context.Context, tx *shop.Tx) (moved bool, err error) {
	if moved, err = r.setOut(ctx, tx); err != nil || !moved {
		return false, err
	}
	if err := refund.CheckDeliverable(ctx, tx, r.order); err != nil {
		return false, err
	}
	return true, inventory.CheckNotRecalledOrExpired(ctx, tx, r.order.ID)
}

// setOut moves task and order. An order leaves the shop once, however many rides it then takes.
func (r *ride) setOut(ctx context.Context, tx *shop.Tx) (moved bool, err error) {
	if r.order.Status == db.OrderStatusDelivering {
		return r.step(ctx, tx, db.TaskStatusPickedUp, order.TimelineEntry{Kind: db.OrderEventKindDelivering})
	}
	if moved, err := delivery.MoveTask(ctx, tx, &r.task, db.TaskStatusPickedUp); err != nil || !moved {
		return false, err
	}
	if r.order.PackedAt == nil {
		return false, errNotPacked
	}
	ref := order.Ref{OrderID: r.order.ID}
	if err := outbox.Add(ctx, tx, order.Dispatched{Ref: ref}, order.Shipped{Ref: ref}); err != nil {
		return false, err
	}
	return true, order.Move(ctx, tx, &r.order, db.OrderStatusDelivering, tx.Now)
}

// state is what the audit log keeps of a task.
func (r *ride) state() any {
	return struct {
		OrderNo string            `json:"orderNo"`
		Status  db.TaskStatus     `json:"status"`
		RiderID *uuid.UUID        `json:"riderId"`
		Proof   *db.DeliveryProof `json:"proof,omitempty"`
	}{r.task.OrderNo, r.task.Status, r.task.RiderID, r.task.Proof}
}

func lockRide(ctx context.Context, tx *shop.Tx, taskID uuid.UUID) (r ride, err error) {
	if r.task, err = tx.TaskGet(ctx, taskID); err != nil {
		return r, shop.IfMissing(err, delivery.ErrNoTask)
	}
	if r.order, err = tx.OrderLock(ctx, r.task.OrderID); err != nil {
		return r, err
	}
	r.task, err = tx.TaskGet(ctx, taskID) // as it is now that it cannot change
	return r, err
}

// changeTask runs work on a ride in a transaction of its own, and audits it if it has moved the task.
func (s *Service) changeTask(ctx context.Context, by shop.Actor, taskID uuid.UUID, entry audit.Entry, work func(*shop.Tx, *ride) (moved bool, err error)) (db.DeliveryTask, error) {
	return shop.Transact(ctx, s.Env, by, func(tx *shop.Tx) (db.DeliveryTask, error) {
		r, err := lockRide(ctx, tx, taskID)
		if err != nil {
			return r.task, err
		}
		entry.Target, entry.Before = audit.Target("task", taskID), r.state()
		if moved, err := work(tx, &r); err != nil || !moved {
			return r.task, err
		}
		entry.After = r.state()
		return r.task, audit.Record(ctx, tx, entry)
	})
}

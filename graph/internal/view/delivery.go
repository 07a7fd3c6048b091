package view

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop/delivery"
)

func Zone(z db.DeliveryZone) *model.DeliveryZone {
	zone := &model.DeliveryZone{
		ID: z.ID, Name: z.Name, Center: location(z.Lat, z.Lng), RadiusMeters: z.RadiusMeters, City: z.City, Districts: z.Districts,
		Fee: z.FeeFen, FreeFrom: z.FreeFromFen, Minimum: z.MinimumFen, Version: z.Version,
	}
	for i, lat := range z.CornerLats {
		zone.Polygon = append(zone.Polygon, &model.Location{Lat: lat, Lng: z.CornerLngs[i]})
	}
	return zone
}

// Weekday returns the API's day as Go's. The API's week starts on Monday.
func Weekday(day model.Weekday) time.Weekday {
	return time.Weekday(slices.Index(model.AllWeekday, day)+1) % 7
}

func Schedule(s delivery.Schedule) *model.DeliverySchedule {
	return &model.DeliverySchedule{
		DaysAhead: s.DaysAhead, AsSoonAsPossible: s.AsSoonAsPossible, Version: s.Version,
		Slots: rows.Map(s.Slots, func(w db.DeliveryWeeklySlot) *model.WeeklySlot {
			return &model.WeeklySlot{
				Weekday: upper[model.Weekday](time.Weekday(w.Weekday).String()),
				From:    delivery.FormatTimeOfDay(w.StartMinute), To: delivery.FormatTimeOfDay(w.EndMinute), CutOffMinutes: w.CutOffMinutes, Capacity: w.Capacity,
			}
		}),
		ClosedDays: rows.Map(s.ClosedDays, func(d db.DeliveryClosedDay) *model.ClosedDay { return &model.ClosedDay{Day: d.Day, Note: d.Note} }),
	}
}

func ScheduleEdit(e delivery.ScheduleResult) *model.DeliverySchedulePayload {
	return &model.DeliverySchedulePayload{Schedule: Schedule(e.Schedule), StrandedOrders: new(int(e.Stranded))}
}

func Rider(r db.RiderListRow) *model.Rider {
	return &model.Rider{ID: r.ID, Name: r.Name, Tasks: int(r.Tasks)}
}

func (v *View) Slot(s db.DeliverySlot) *model.DeliverySlot {
	return &model.DeliverySlot{
		ID: s.ID, StartsAt: s.StartsAt, EndsAt: s.EndsAt, CutOffAt: s.CutOffAt,
		Capacity: s.Capacity, Taken: s.Taken, Remaining: delivery.Remaining(s, v.app.Now()), Version: s.Version,
	}
}

func (v *View) Task(t db.DeliveryTask) *model.DeliveryTask {
	v.orders.note(t.OrderID)
	v.people.noteOptional(t.RiderID)
	v.people.noteOptional(t.CarrierID)
	task := &model.DeliveryTask{
		ID: t.ID, OrderID: t.OrderID, OrderNo: t.OrderNo, RiderID: t.RiderID, Status: upper[model.DeliveryTaskStatus](t.Status),
		AddressSummary: t.AddressSummary, Location: location(t.Lat, t.Lng), ContactMasked: t.ContactMasked, PhoneMasked: t.PhoneMasked,
		Window: window(t.DeliveryWindow), Misses: t.Misses, CarrierID: t.CarrierID,
	}
	if t.Proof != nil {
		task.Proof = new(upper[model.DeliveryProof](*t.Proof))
	}
	return task
}

func (v *View) LoadTask(ctx context.Context, orderID uuid.UUID) (*model.DeliveryTask, error) {
	return load(v, "task", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]*model.DeliveryTask, error) {
		found, err := v.app.DB.TasksByOrder(ctx, ids)
		return index(found, func(t db.DeliveryTask) (uuid.UUID, *model.DeliveryTask) { return t.OrderID, v.Task(t) }), err
	})
}

func (v *View) LoadTaskRemark(ctx context.Context, task *model.DeliveryTask) (*string, error) {
	viewer, err := v.Actor(ctx)
	if err != nil {
		return nil, err
	}
	o, err := v.LoadOrderRow(ctx, task.OrderID)
	return delivery.RemarkFor(viewer, StoredEnum[db.TaskStatus](task.Status), o), err
}

// LoadHandoverCode shows an order's code to its customer alone, for as long as it gets them the order.
func (v *View) LoadHandoverCode(ctx context.Context, o *model.Order) (*string, error) {
	viewer, err := v.Actor(ctx)
	awaited := o.Status == model.OrderStatusPaid || o.Status == model.OrderStatusPacked || o.Status == model.OrderStatusDelivering
	if err != nil || viewer.ID != o.CustomerID || !awaited {
		return nil, err
	}
	sealed, err := load(v, "handoverCode", &v.orders, o.ID, func(ids []uuid.UUID) (map[uuid.UUID][]byte, error) {
		found, err := v.app.DB.HandoverCodesByOrder(ctx, ids)
		return index(found, func(c db.HandoverCode) (uuid.UUID, []byte) { return c.OrderID, c.CodeSealed }), err
	})
	if err != nil || sealed == nil {
		return nil, err
	}
	code, err := v.app.Keys.Open(sealed)
	return &code, err
}

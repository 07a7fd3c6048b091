package view

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/delivery"
)

func Zone(row db.DeliveryZone) *model.DeliveryZone {
	zone := &model.DeliveryZone{
		ID:           row.ID,
		Name:         row.Name,
		Center:       location(row.Lat, row.Lng),
		RadiusMeters: row.RadiusMeters,
		City:         row.City,
		Districts:    row.Districts,
		Fee:          row.FeeFen,
		FreeFrom:     row.FreeFromFen,
		Minimum:      row.MinimumFen,
		Version:      row.Version,
	}
	for i, lat := range row.CornerLats {
		zone.Polygon = append(zone.Polygon, &model.Location{Lat: lat, Lng: row.CornerLngs[i]})
	}
	return zone
}

// Weekday returns the API's day as Go's. The API's week starts on Monday.
func Weekday(day model.Weekday) time.Weekday {
	return time.Weekday(slices.Index(model.AllWeekday, day)+1) % 7
}

func Schedule(schedule delivery.Schedule) *model.DeliverySchedule {
	return &model.DeliverySchedule{
		DaysAhead:        schedule.DaysAhead,
		AsSoonAsPossible: schedule.AsSoonAsPossible,
		Version:          schedule.Version,
		Slots: rows.Map(schedule.Slots, func(w db.DeliveryWeeklySlot) *model.WeeklySlot {
			return &model.WeeklySlot{
				Weekday:       apiEnum[model.Weekday](time.Weekday(w.Weekday).String()),
				From:          shop.FormatTimeOfDay(w.StartMinute),
				To:            shop.FormatTimeOfDay(w.EndMinute),
				CutOffMinutes: w.CutOffMinutes,
				Capacity:      w.Capacity,
			}
		}),
		ClosedDays: rows.Map(schedule.ClosedDays, func(d db.DeliveryClosedDay) *model.ClosedDay {
			return &model.ClosedDay{Day: d.Day, Note: d.Note}
		}),
	}
}

func ScheduleEdit(e delivery.ScheduleResult) *model.DeliverySchedulePayload {
	return &model.DeliverySchedulePayload{Schedule: Schedule(e.Schedule), StrandedOrders: new(int(e.Stranded))}
}

// LoadDelivers reports whether a store has any delivery zone.
func (v *View) LoadDelivers(ctx context.Context, storeID uuid.UUID) (bool, error) {
	return loadOfStore(ctx, v, "delivers", storeID, func(ids []uuid.UUID) (map[uuid.UUID]bool, error) {
		found, err := v.app.DB.StoresWithZones(ctx, ids)
		return index(found, func(id uuid.UUID) (uuid.UUID, bool) { return id, true }), err
	})
}

func Rider(r db.RiderListRow) *model.Rider {
	return &model.Rider{ID: r.ID, Name: r.Name, Tasks: int(r.Tasks)}
}

func (v *View) Slot(row db.DeliverySlot) *model.DeliverySlot {
	return &model.DeliverySlot{
		ID:        row.ID,
		StartsAt:  row.StartsAt,
		EndsAt:    row.EndsAt,
		CutOffAt:  row.CutOffAt,
		Capacity:  row.Capacity,
		Taken:     row.Taken,
		Remaining: delivery.Remaining(row, v.app.Now()),
		Version:   row.Version,
	}
}

func (v *View) Task(row db.DeliveryTask) *model.DeliveryTask {
	v.orders.register(row.OrderID)
	v.stores.register(row.StoreID)
	v.people.registerOptional(row.RiderID)
	v.people.registerOptional(row.CarrierID)
	task := &model.DeliveryTask{
		ID:             row.ID,
		StoreID:        row.StoreID,
		OrderID:        row.OrderID,
		OrderNo:        row.OrderNo,
		RiderID:        row.RiderID,
		Status:         apiEnum[model.DeliveryTaskStatus](row.Status),
		AddressSummary: row.AddressSummary,
		Location:       location(row.Lat, row.Lng),
		ContactMasked:  row.ContactMasked,
		PhoneMasked:    row.PhoneMasked,
		Window:         window(row.DeliveryWindow),
		Misses:         row.Misses,
		CarrierID:      row.CarrierID,
	}
	if row.Proof != nil {
		task.Proof = new(apiEnum[model.DeliveryProof](*row.Proof))
	}
	return task
}

func (v *View) LoadTask(ctx context.Context, orderID uuid.UUID) (*model.DeliveryTask, error) {
	return load(v, "task", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]*model.DeliveryTask, error) {
		found, err := oneOrMany(ctx, ids, v.app.DB.TasksOfOrder, v.app.DB.TasksByOrder)
		return index(found, func(t db.DeliveryTask) (uuid.UUID, *model.DeliveryTask) { return t.OrderID, v.Task(t) }), err
	})
}

func (v *View) LoadTaskRemark(ctx context.Context, task *model.DeliveryTask) (*string, error) {
	viewer, err := v.Actor(ctx)
	if err != nil {
		return nil, err
	}
	row, err := v.LoadOrderRow(ctx, task.OrderID)
	return delivery.RemarkFor(viewer, StoredEnum[db.TaskStatus](task.Status), row), err
}

// LoadHandoverCode shows an order's code to its customer alone, and only while they wait for the order.
func (v *View) LoadHandoverCode(ctx context.Context, o *model.Order) (*string, error) {
	viewer, err := v.Actor(ctx)
	if err != nil {
		return nil, err
	}
	awaited := o.Status == model.OrderStatusPaid ||
		o.Status == model.OrderStatusPacked ||
		o.Status == model.OrderStatusDelivering
	if viewer.ID != o.CustomerID || !awaited {
		return nil, nil
	}
	sealed, err := load(v, "handoverCode", &v.orders, o.ID, func(ids []uuid.UUID) (map[uuid.UUID][]byte, error) {
		found, err := v.app.DB.HandoverCodesByOrder(ctx, ids)
		return index(found, func(c db.HandoverCode) (uuid.UUID, []byte) { return c.OrderID, c.CodeSealed }), err
	})
	if err != nil {
		return nil, err
	}
	if sealed == nil {
		return nil, nil
	}
	code, err := v.app.Keys.Open(sealed)
	if err != nil {
		return nil, fmt.Errorf("decrypt the hand-over code: %w", err)
	}
	return &code, nil
}

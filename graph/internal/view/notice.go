package view

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/flow/notify"
)

func (v *View) MessageTemplates() (templates []*model.MessageTemplate) {
	for _, kind := range notify.Kinds {
		if t := v.app.Notify.Template(kind); t != nil {
			templates = append(templates, &model.MessageTemplate{Kind: upper[model.NoticeKind](kind), TemplateID: t.ID})
		}
	}
	return templates
}

func (v *View) ShippingReport(r db.ShippingReport) *model.ShippingReport {
	v.orders.note(r.OrderID)
	return &model.ShippingReport{
		ID: r.ID, OrderID: r.OrderID, Status: upper[model.ShippingStatus](r.Status),
		Attempts: r.Attempts, LastError: r.LastError, Obstacle: obstacle(r.Obstacle), ShippedAt: r.ShippedAt, DueAt: r.DueAt,
	}
}

func (v *View) LoadNotices(ctx context.Context, orderID uuid.UUID) ([]*model.Notice, error) {
	return load(v, "notices", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.Notice, error) {
		found, err := v.app.DB.NoticesByOrder(ctx, ids)
		return group(found, func(n db.Notice) (uuid.UUID, *model.Notice) {
			notice := &model.Notice{
				Kind: upper[model.NoticeKind](n.Kind), Status: upper[model.NoticeStatus](n.Status), LastError: n.LastError, CreatedAt: n.CreatedAt,
			}
			if n.Subject != "" {
				notice.Subject = &n.Subject
			}
			return n.OrderID, notice
		}), err
	})
}

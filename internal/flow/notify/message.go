package notify

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/config"
	"larder/internal/platform/money"
	"larder/internal/platform/wechat"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/notice"
	"larder/internal/shop/order"
)

// Kinds lists every kind of notice.
var Kinds = []db.NoticeKind{db.NoticeKindDispatch, db.NoticeKindRefund, db.NoticeKindRecall}

// Template returns the shop's template for a kind of notice; nil if it has none.
func (s *Service) Template(kind db.NoticeKind) *config.Template {
	return map[db.NoticeKind]*config.Template{
		db.NoticeKindDispatch: s.Messages.Dispatch,
		db.NoticeKindRefund:   s.Messages.Refund,
		db.NoticeKindRecall:   s.Messages.Recall,
	}[kind]
}

// QueueDispatchNotice tells a customer that their order is on its way, or ready to collect.
func (s *Service) QueueDispatchNotice(ctx context.Context, tx *shop.Tx, e order.Dispatched) error {
	return s.add(ctx, tx, e.Ref, db.NoticeKindDispatch, "")
}

// QueueRefundNotice tells a customer that money has come back.
func (s *Service) QueueRefundNotice(ctx context.Context, tx *shop.Tx, e order.Refunded) error {
	return s.add(ctx, tx, e.Ref, db.NoticeKindRefund, e.RefundNo)
}

// QueueRecallNotice warns a customer of a batch in their order.
func (s *Service) QueueRecallNotice(ctx context.Context, tx *shop.Tx, e order.Recalled) error {
	return s.add(ctx, tx, e.Ref, db.NoticeKindRecall, e.BatchNo)
}

func (s *Service) add(ctx context.Context, tx *shop.Tx, ref order.Ref, kind db.NoticeKind, subject string) error {
	if s.Template(kind) == nil {
		return nil
	}
	o, err := tx.OrderGet(ctx, ref.OrderID)
	if err != nil {
		return err
	}
	return notice.Add(ctx, tx, o, kind, subject)
}

// Send sends a pending notice. It returns an error only if trying again may help.
func (s *Service) Send(ctx context.Context, e notice.Due) error {
	n, err := s.Env.DB.NoticeGet(ctx, e.ID)
	if err != nil || n.Status != db.NoticeStatusPending {
		return err
	}
	message, err := s.compose(ctx, n)
	if err != nil {
		return err
	}
	status := db.NoticeStatusSkipped
	var failure, again error
	if message != nil {
		switch err := s.WeChat.SendMessage(ctx, *message); {
		case err == nil:
			status = db.NoticeStatusSent
		case errors.Is(err, wechat.ErrNotSubscribed):
			status = db.NoticeStatusDeclined
		case errors.Is(err, wechat.ErrBadMessage):
			status, failure = db.NoticeStatusFailed, err
			s.Env.Log.ErrorContext(ctx, "WeChat refuses a subscribe message", "kind", n.Kind, "notice", n.ID, "error", err)
		default:
			status, failure, again = db.NoticeStatusPending, err, err
		}
	}
	return errors.Join(again, s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return notice.Record(ctx, tx, n.ID, status, failure) }))
}

// compose returns nil if there is nobody to tell, no template any more, or nothing true to say.
func (s *Service) compose(ctx context.Context, n db.Notice) (*wechat.Message, error) {
	template := s.Template(n.Kind)
	openID, err := s.openID(ctx, n.UserID)
	if err != nil || openID == "" || template == nil {
		return nil, err
	}
	o, err := s.Env.DB.OrderGet(ctx, n.OrderID)
	if err != nil || n.Kind == db.NoticeKindDispatch && s.isOldNews(o) {
		return nil, err
	}
	facts, err := s.facts(ctx, n, o)
	if err != nil {
		return nil, err
	}
	message := &wechat.Message{OpenID: openID, TemplateID: template.ID, Edition: s.Messages.Edition, Values: template.Fill(facts)}
	if s.Messages.OrderPage != "" {
		message.Page = s.Messages.OrderPage + "?" + url.Values{"orderNo": {o.OrderNo}}.Encode()
	}
	return message, nil
}

// isOldNews reports whether it is too late to say that an order is on its way, as after a long outage.
func (s *Service) isOldNews(o db.Order) bool {
	return o.Status == db.OrderStatusCancelled || o.DeliveredAt != nil && s.Env.Now().Sub(*o.DeliveredAt) > 10*time.Minute
}

func (s *Service) facts(ctx context.Context, n db.Notice, o db.Order) (config.Facts, error) {
	f := config.Facts{OrderNo: o.OrderNo, Time: n.CreatedAt.In(s.Env.Zone).Format("2006-01-02 15:04")}
	lines, err := order.Lines(ctx, s.Env.DB, o.ID)
	if err != nil {
		return f, err
	}
	fen := o.TotalFen
	switch {
	case n.Kind == db.NoticeKindRefund:
		refund, err := s.Env.DB.RefundByNo(ctx, n.Subject)
		if err != nil {
			return f, err
		}
		fen, f.Status, f.Note = refund.AmountFen, "退款成功", "款项已退还，请留意到账"
	case n.Kind == db.NoticeKindRecall:
		if lines, err = s.linesOfBatch(ctx, lines, n.Subject); err != nil {
			return f, err
		}
		f.BatchNo, f.Status, f.Note = n.Subject, "商品召回", "该批次已召回，请勿食用，联系商家退换"
	case o.Fulfilment == db.FulfilmentPickup:
		f.Status = "待取货"
		if f.Note, err = s.pickupNote(ctx, o); err != nil {
			return f, err
		}
	default:
		f.Status, f.Note = "配送中", "骑手已取货，正在为您配送"
	}
	f.Goods, f.Amount = describe(lines), "¥"+money.Yuan(fen)
	return f, nil
}

// pickupNote says until when an order can be collected, within the 20 characters that WeChat allows a sentence.
func (s *Service) pickupNote(ctx context.Context, o db.Order) (string, error) {
	holds, err := s.Env.DB.ReservationsByOrder(ctx, []uuid.UUID{o.ID})
	expiry := inventory.FirstExpiry(holds)
	if expiry == nil {
		return "已备好，请凭取货码到店自提", err
	}
	return expiry.In(s.Env.Zone).Format("请于1月2日15:04前到店自提"), nil
}

// linesOfBatch keeps the lines that a batch fills; all of them, if it has been swapped out since.
func (s *Service) linesOfBatch(ctx context.Context, lines []db.OrderItem, batchNo string) ([]db.OrderItem, error) {
	holds, err := s.Env.DB.ReservationsByOrder(ctx, []uuid.UUID{lines[0].OrderID})
	filled := slices.DeleteFunc(slices.Clone(lines), func(line db.OrderItem) bool {
		return !slices.ContainsFunc(holds, func(h db.ReservationsByOrderRow) bool {
			return h.BatchNo == batchNo && h.InventoryLock.ItemID == line.ID
		})
	})
	if len(filled) == 0 {
		return lines, err
	}
	return filled, err
}

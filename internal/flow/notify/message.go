package notify

import (
	"context"
	"errors"
	"fmt"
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
	"larder/internal/shop/outbox"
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

// PublishDispatch has the worker call [Service.QueueDispatchNotice] for an order, if the shop sends such notices.
func (s *Service) PublishDispatch(ctx context.Context, tx *shop.Tx, o db.Order) error {
	if s.Template(db.NoticeKindDispatch) == nil {
		return nil
	}
	return outbox.Add(ctx, tx, order.Dispatched{Ref: order.Ref{OrderID: o.ID}})
}

// QueueDispatchNotice tells a customer that their order is on its way, or ready to collect.
func (s *Service) QueueDispatchNotice(ctx context.Context, tx *shop.Tx, e order.Dispatched) error {
	return s.queueNotice(ctx, tx, e.Ref, db.NoticeKindDispatch, "")
}

// QueueRefundNotice tells a customer that money has come back.
func (s *Service) QueueRefundNotice(ctx context.Context, tx *shop.Tx, e order.Refunded) error {
	return s.queueNotice(ctx, tx, e.Ref, db.NoticeKindRefund, e.RefundNo)
}

// QueueRecallNotice warns a customer of a batch in their order.
func (s *Service) QueueRecallNotice(ctx context.Context, tx *shop.Tx, e order.Recalled) error {
	return s.queueNotice(ctx, tx, e.Ref, db.NoticeKindRecall, e.BatchNo)
}

func (s *Service) queueNotice(
	ctx context.Context, tx *shop.Tx, ref order.Ref, kind db.NoticeKind, subject string,
) error {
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
	pending, err := s.Env.DB.NoticeGet(ctx, e.ID)
	if err != nil {
		return err
	}
	if pending.Status != db.NoticeStatusPending {
		return nil
	}
	message, err := s.compose(ctx, pending)
	if err != nil {
		return fmt.Errorf("compose the message: %w", err)
	}
	if message == nil {
		return s.recordOutcome(ctx, pending.ID, db.NoticeStatusSkipped, nil)
	}
	failure := s.WeChat.SendMessage(ctx, *message)
	switch {
	case failure == nil:
		return s.recordOutcome(ctx, pending.ID, db.NoticeStatusSent, nil)
	case errors.Is(failure, wechat.ErrNotSubscribed):
		return s.recordOutcome(ctx, pending.ID, db.NoticeStatusDeclined, nil)
	case errors.Is(failure, wechat.ErrBadMessage):
		s.Env.Log.ErrorContext(ctx, "WeChat refuses a subscribe message",
			"kind", pending.Kind, "notice", pending.ID, "error", failure)
		return s.recordOutcome(ctx, pending.ID, db.NoticeStatusFailed, failure)
	default:
		err := s.recordOutcome(ctx, pending.ID, db.NoticeStatusPending, failure)
		return errors.Join(failure, err)
	}
}

// recordOutcome saves what came of one attempt to send a notice.
func (s *Service) recordOutcome(ctx context.Context, id uuid.UUID, status db.NoticeStatus, failure error) error {
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		return notice.Record(ctx, tx, id, status, failure)
	})
}

// compose returns nil if there is nobody to tell, no template any more, or nothing true to say.
func (s *Service) compose(ctx context.Context, pending db.Notice) (*wechat.Message, error) {
	template := s.Template(pending.Kind)
	openID, err := s.openID(ctx, pending.UserID)
	if err != nil {
		return nil, err
	}
	if openID == "" || template == nil {
		return nil, nil
	}
	o, err := s.Env.DB.OrderGet(ctx, pending.OrderID)
	if err != nil {
		return nil, err
	}
	if pending.Kind == db.NoticeKindDispatch && s.isTooLateForDispatch(o) {
		return nil, nil
	}
	facts, err := s.facts(ctx, pending, o)
	if err != nil {
		return nil, err
	}
	message := &wechat.Message{
		OpenID:     openID,
		TemplateID: template.ID,
		Edition:    s.Messages.Edition,
		Values:     template.Fill(facts),
	}
	if s.Messages.OrderPage != "" {
		message.Page = s.Messages.OrderPage + "?" + url.Values{"orderNo": {o.OrderNo}}.Encode()
	}
	return message, nil
}

// isTooLateForDispatch reports whether it is too late to say that an order is on its way, as after a long outage.
func (s *Service) isTooLateForDispatch(o db.Order) bool {
	if o.Status == db.OrderStatusCancelled {
		return true
	}
	return o.DeliveredAt != nil && s.Env.Now().Sub(*o.DeliveredAt) > 10*time.Minute
}

func (s *Service) facts(ctx context.Context, pending db.Notice, o db.Order) (config.Facts, error) {
	facts := config.Facts{OrderNo: o.OrderNo, Time: pending.CreatedAt.In(s.Env.Zone).Format("2006-01-02 15:04")}
	lines, err := order.Lines(ctx, s.Env.DB, o.ID)
	if err != nil {
		return facts, fmt.Errorf("load the order's lines: %w", err)
	}
	stores, err := s.Env.DB.StoresByID(ctx, []uuid.UUID{o.StoreID})
	if err != nil {
		return facts, fmt.Errorf("load the order's store: %w", err)
	}
	facts.Store = stores[0].Name
	fen := o.TotalFen
	switch {
	case pending.Kind == db.NoticeKindRefund:
		refund, err := s.Env.DB.RefundByNo(ctx, pending.Subject)
		if err != nil {
			return facts, err
		}
		fen = refund.AmountFen
		facts.Status, facts.Note = "退款成功", "款项已退还，请留意到账"
	case pending.Kind == db.NoticeKindRecall:
		if lines, err = s.linesOfBatch(ctx, lines, pending.Subject); err != nil {
			return facts, err
		}
		facts.BatchNo = pending.Subject
		facts.Status, facts.Note = "商品召回", "该批次已召回，请勿食用，联系商家退换"
	case o.Fulfilment == db.FulfilmentPickup:
		facts.Status = "待取货"
		if facts.Note, err = s.pickupNote(ctx, o); err != nil {
			return facts, err
		}
	default:
		facts.Status, facts.Note = "配送中", "骑手已取货，正在为您配送"
	}
	facts.Goods = describe(lines)
	facts.Amount = "¥" + money.Yuan(fen)
	return facts, nil
}

// pickupNote says until when an order can be collected, within the 20 characters that WeChat allows a sentence.
func (s *Service) pickupNote(ctx context.Context, o db.Order) (string, error) {
	reservations, err := inventory.Reservations(ctx, s.Env.DB, o.ID)
	if err != nil {
		return "", err
	}
	expiry := inventory.FirstExpiry(reservations)
	if expiry == nil {
		return "已备好，请凭取货码到店自提", nil
	}
	return expiry.In(s.Env.Zone).Format("请于1月2日15:04前到店自提"), nil
}

// linesOfBatch keeps the lines that a batch fills; all of them, if it has been swapped out since.
func (s *Service) linesOfBatch(ctx context.Context, lines []db.OrderItem, batchNo string) ([]db.OrderItem, error) {
	reservations, err := inventory.Reservations(ctx, s.Env.DB, lines[0].OrderID)
	if err != nil {
		return nil, err
	}
	filled := slices.DeleteFunc(slices.Clone(lines), func(line db.OrderItem) bool {
		return !slices.ContainsFunc(reservations, func(h db.ReservationsByOrderRow) bool {
			return h.BatchNo == batchNo && h.InventoryLock.ItemID == line.ID
		})
	})
	if len(filled) == 0 {
		return lines, nil
	}
	return filled, nil
}

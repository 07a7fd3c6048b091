package wechatpay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"
)

// maxIDBytes is well above the length of WeChat Pay's ids and of the shop's numbers.
const maxIDBytes = 256

// Notification is an event that WeChat Pay has posted to a notify URL. An event
// about neither a payment nor a refund has both pointers nil.
type Notification struct {
	ID          string
	EventType   string // such as TRANSACTION.SUCCESS or REFUND.CLOSED
	Transaction *Transaction
	Refund      *Refund
}

// ParseNotification verifies and decrypts a notification, given its exact
// bytes. An error wraps ErrBadSignature or ErrUnreadable.
//
// It proves the sender only. The caller must still match the merchant, app and
// amount to its own records, and expect duplicates in any order.
func (c *Client) ParseNotification(ctx context.Context, header http.Header, body []byte) (Notification, error) {
	if err := c.verify(ctx, header, body, c.certificates.forNotification); err != nil {
		return Notification{}, fmt.Errorf("wechatpay: notification: %w", err)
	}
	n, err := c.readNotification(body)
	if err != nil {
		return Notification{}, fmt.Errorf("wechatpay: %w: %w", ErrUnreadable, err)
	}
	return n, nil
}

func (c *Client) readNotification(body []byte) (Notification, error) {
	var envelope struct {
		ID        string `json:"id"`
		EventType string `json:"event_type"`
		Resource  sealed `json:"resource"`
	}
	if err := json.Unmarshal(body, &envelope); err != nil {
		return Notification{}, err
	}
	plain, err := envelope.Resource.open(c.cfg.APIv3Key)
	if err != nil {
		return Notification{}, err
	}

	notification := Notification{ID: envelope.ID, EventType: envelope.EventType}
	ids := []string{notification.ID}
	subject, _, _ := strings.Cut(notification.EventType, ".")
	switch subject {
	case "TRANSACTION":
		var payment wireTransaction
		if err := json.Unmarshal(plain, &payment); err != nil {
			return Notification{}, err
		}
		if payment.OutTradeNo == "" || payment.State == "" {
			return Notification{}, errors.New("no out_trade_no or trade_state")
		}
		notification.Transaction = new(payment.transaction())
		ids = append(ids, payment.OutTradeNo, payment.TransactionID)
	case "REFUND":
		var refund wireRefund
		if err := json.Unmarshal(plain, &refund); err != nil {
			return Notification{}, err
		}
		if refund.OutRefundNo == "" || refund.NotifiedStatus == "" {
			return Notification{}, errors.New("no out_refund_no or refund_status")
		}
		notification.Refund = new(refund.refund())
		ids = append(ids, refund.OutTradeNo, refund.OutRefundNo, refund.RefundID)
	}
	for _, id := range ids {
		if len(id) > maxIDBytes || strings.ContainsFunc(id, unicode.IsControl) {
			return Notification{}, fmt.Errorf("%.64q is no id", id)
		}
	}
	return notification, nil
}

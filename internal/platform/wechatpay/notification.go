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

// Notification is news that WeChat Pay has posted to a notify URL. An event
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

	n := Notification{ID: envelope.ID, EventType: envelope.EventType}
	ids := []string{n.ID}
	switch subject, _, _ := strings.Cut(n.EventType, "."); subject {
	case "TRANSACTION":
		var w wireTransaction
		if err := json.Unmarshal(plain, &w); err != nil {
			return Notification{}, err
		}
		if w.OutTradeNo == "" || w.State == "" {
			return Notification{}, errors.New("no out_trade_no or trade_state")
		}
		n.Transaction, ids = new(w.transaction()), append(ids, w.OutTradeNo, w.TransactionID)
	case "REFUND":
		var w wireRefund
		if err := json.Unmarshal(plain, &w); err != nil {
			return Notification{}, err
		}
		if w.OutRefundNo == "" || w.NotifiedStatus == "" {
			return Notification{}, errors.New("no out_refund_no or refund_status")
		}
		n.Refund, ids = new(w.refund()), append(ids, w.OutTradeNo, w.OutRefundNo, w.RefundID)
	}
	for _, id := range ids {
		if len(id) > maxIDBytes || strings.ContainsFunc(id, unicode.IsControl) {
			return Notification{}, fmt.Errorf("%.64q is no id", id)
		}
	}
	return n, nil
}

package wechatpay

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
)

const (
	refundsPath    = "/v3/refund/domestic/refunds"
	maxReasonBytes = 80
)

var refundNoRule = regexp.MustCompile(`^[0-9A-Za-z_|*@-]{1,64}$`)

// IsRefundNo reports whether WeChat could have a refund under this number.
func IsRefundNo(outRefundNo string) bool { return refundNoRule.MatchString(outRefundNo) }

// RefundStatus is how far an accepted refund has come.
type RefundStatus string

// The statuses of a refund.
const (
	RefundProcessing RefundStatus = "PROCESSING" // on its way
	RefundSuccess    RefundStatus = "SUCCESS"    // the customer has the money, but see WentToMerchant
	RefundClosed     RefundStatus = "CLOSED"     // failed for good: try again under a new number
	RefundAbnormal   RefundStatus = "ABNORMAL"   // stuck until staff act in the merchant console
)

// RefundRequest describes a refund to make.
type RefundRequest struct {
	OutTradeNo  string
	OutRefundNo string // the merchant's number; WeChat pays each out at most once
	Reason      string // optional; shown to the customer, shortened to fit
	NotifyURL   string // optional
	RefundFen   int64
	TotalFen    int64 // of the payment, before any refund
}

// Refund is WeChat's record of a refund.
type Refund struct {
	MchID       string // set in notifications only
	OutTradeNo  string
	OutRefundNo string
	RefundID    string
	Status      RefundStatus
	RefundFen   int64
	TotalFen    int64
	CreatedAt   time.Time // when WeChat accepted it, which decides its bill; zero in notifications
	SucceededAt time.Time // zero until it succeeds
	Account     string    // where the money goes, in WeChat's words
}

// WentToMerchant reports whether an abnormal refund has ended in the merchant's own
// account, 商户基本账户 or 商户结算银行账户. WeChat calls that a success too.
func (r Refund) WentToMerchant() bool {
	return r.Status == RefundSuccess && strings.HasPrefix(r.Account, "商户")
}

// Refund asks WeChat to return money. Success means only that it accepted:
// see the Status. Store OutRefundNo first, and reuse it after any error.
func (c *Client) Refund(ctx context.Context, r RefundRequest) (Refund, error) {
	in := map[string]any{
		"out_trade_no":  r.OutTradeNo,
		"out_refund_no": r.OutRefundNo,
		"amount":        map[string]any{"refund": r.RefundFen, "total": r.TotalFen, "currency": currency},
	}
	if reason := clip(r.Reason, maxReasonBytes); reason != "" {
		in["reason"] = reason
	}
	if r.NotifyURL != "" {
		in["notify_url"] = r.NotifyURL
	}
	return c.callRefund(ctx, r.OutRefundNo, http.MethodPost, refundsPath, in)
}

// RefundByNo asks what became of a refund. It returns ErrNotFound if WeChat
// never accepted one with this number.
func (c *Client) RefundByNo(ctx context.Context, outRefundNo string) (Refund, error) {
	return c.callRefund(ctx, outRefundNo, http.MethodGet, refundsPath+"/"+url.PathEscape(outRefundNo), nil)
}

func (c *Client) callRefund(ctx context.Context, outRefundNo, method, path string, in any) (Refund, error) {
	var out wireRefund
	err := c.call(ctx, method, path, in, &out)
	if err == nil && (out.OutRefundNo != outRefundNo || out.Status == "") {
		// The signature covers the response but not the request.
		err = fmt.Errorf("%w: the answer is not this refund's status", ErrUnavailable)
	}
	if err != nil {
		return Refund{}, fmt.Errorf("wechatpay: refund %s: %w", outRefundNo, err)
	}
	return out.refund(), nil
}

type wireRefund struct {
	MchID          string       `json:"mchid"`
	OutTradeNo     string       `json:"out_trade_no"`
	OutRefundNo    string       `json:"out_refund_no"`
	RefundID       string       `json:"refund_id"`
	Status         RefundStatus `json:"status"`
	NotifiedStatus RefundStatus `json:"refund_status"` // what notifications call it
	CreateTime     optionalTime `json:"create_time"`
	SuccessTime    optionalTime `json:"success_time"`
	Account        string       `json:"user_received_account"`
	Amount         struct {
		Refund int64 `json:"refund"`
		Total  int64 `json:"total"`
	} `json:"amount"`
}

func (w wireRefund) refund() Refund {
	return Refund{
		MchID:       w.MchID,
		OutTradeNo:  w.OutTradeNo,
		OutRefundNo: w.OutRefundNo,
		RefundID:    w.RefundID,
		Status:      cmp.Or(w.Status, w.NotifiedStatus),
		RefundFen:   w.Amount.Refund,
		TotalFen:    w.Amount.Total,
		CreatedAt:   time.Time(w.CreateTime),
		SucceededAt: time.Time(w.SuccessTime),
		Account:     w.Account,
	}
}

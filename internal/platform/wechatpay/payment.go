package wechatpay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

const maxDescriptionBytes = 127

// Prepay describes a payment to open.
type Prepay struct {
	OutTradeNo  string // the merchant's number: 6 to 32 digits, letters or _-*
	Description string // shown to the customer; shortened to fit
	OpenID      string // the only customer who can pay
	NotifyURL   string
	TotalFen    int64
	ExpiresAt   time.Time // stops payment but does not close it; zero for WeChat's default
}

// Prepay opens a payment and returns an ID that is good for two hours. To get
// another, repeat the call with p unchanged: WeChat refuses any difference.
func (c *Client) Prepay(ctx context.Context, p Prepay) (prepayID string, err error) {
	in := map[string]any{
		"appid":        c.cfg.AppID,
		"mchid":        c.cfg.MchID,
		"out_trade_no": p.OutTradeNo,
		"description":  cmp.Or(clip(p.Description, maxDescriptionBytes), p.OutTradeNo),
		"notify_url":   p.NotifyURL,
		"amount":       map[string]any{"total": p.TotalFen, "currency": currency},
		"payer":        map[string]any{"openid": p.OpenID},
	}
	if !p.ExpiresAt.IsZero() {
		in["time_expire"] = p.ExpiresAt.In(beijing).Format(time.RFC3339)
	}
	var out struct {
		PrepayID string `json:"prepay_id"`
	}
	err = c.call(ctx, http.MethodPost, "/v3/pay/transactions/jsapi", in, &out)
	if err == nil && out.PrepayID == "" {
		err = fmt.Errorf("%w: the answer has no prepay_id", ErrUnavailable)
	}
	if err != nil {
		return "", fmt.Errorf("wechatpay: prepay %s: %w", p.OutTradeNo, err)
	}
	return out.PrepayID, nil
}

// PaymentRequest holds the arguments of wx.requestPayment.
type PaymentRequest struct {
	TimeStamp string
	NonceStr  string
	Package   string
	SignType  string
	PaySign   string
}

// PaymentRequest signs a prepay ID for the mini-program. It makes no call.
func (c *Client) PaymentRequest(prepayID string) (PaymentRequest, error) {
	timestamp, nonce := stamp()
	pkg := "prepay_id=" + prepayID
	signature, err := c.sign(c.cfg.AppID, timestamp, nonce, pkg)
	if err != nil {
		return PaymentRequest{}, fmt.Errorf("wechatpay: payment request: %w", err)
	}
	return PaymentRequest{TimeStamp: timestamp, NonceStr: nonce, Package: pkg, SignType: "RSA", PaySign: signature}, nil
}

// Transaction is WeChat's record of a payment. Until it is paid, only
// OutTradeNo and State are sure to be set.
type Transaction struct {
	AppID         string
	MchID         string
	OutTradeNo    string
	TransactionID string
	State         string // WeChat's trade_state
	TotalFen      int64  // what the merchant asked for: compare the order with this
	PayerTotalFen int64  // what the customer paid, after WeChat's own vouchers
	Currency      string
	PaidAt        time.Time
}

// Paid reports whether the customer paid, whatever has been refunded since.
func (t Transaction) Paid() bool { return t.State == "SUCCESS" || t.State == "REFUND" }

// HasRefund reports whether anybody has started a refund of the payment, of any amount.
func (t Transaction) HasRefund() bool { return t.State == "REFUND" }

// Closed reports whether the payment was closed unpaid.
func (t Transaction) Closed() bool { return t.State == "CLOSED" || t.State == "REVOKED" }

// Transaction asks what became of a payment. It returns ErrNotFound if no
// Prepay with this number reached WeChat.
func (c *Client) Transaction(ctx context.Context, outTradeNo string) (Transaction, error) {
	var out wireTransaction
	err := c.call(ctx, http.MethodGet, transactionPath(outTradeNo)+"?mchid="+url.QueryEscape(c.cfg.MchID), nil, &out)
	if err == nil && (out.OutTradeNo != outTradeNo || out.State == "") {
		// The signature covers the response but not the request.
		err = fmt.Errorf("%w: the answer is not this payment's state", ErrUnavailable)
	}
	if err != nil {
		return Transaction{}, fmt.Errorf("wechatpay: query %s: %w", outTradeNo, err)
	}
	return out.transaction(), nil
}

// Close makes a payment unpayable. It succeeds if the payment is closed already
// or unknown to WeChat, and returns ErrOrderPaid if the customer was faster.
func (c *Client) Close(ctx context.Context, outTradeNo string) error {
	in := map[string]string{"mchid": c.cfg.MchID}
	err := c.call(ctx, http.MethodPost, transactionPath(outTradeNo)+"/close", in, nil)
	if err == nil || errors.Is(err, ErrOrderClosed) || errors.Is(err, ErrNotFound) {
		return nil
	}
	return fmt.Errorf("wechatpay: close %s: %w", outTradeNo, err)
}

func transactionPath(outTradeNo string) string {
	return "/v3/pay/transactions/out-trade-no/" + url.PathEscape(outTradeNo)
}

type wireTransaction struct {
	AppID         string       `json:"appid"`
	MchID         string       `json:"mchid"`
	OutTradeNo    string       `json:"out_trade_no"`
	TransactionID string       `json:"transaction_id"`
	State         string       `json:"trade_state"`
	SuccessTime   optionalTime `json:"success_time"`
	Amount        struct {
		Total      int64  `json:"total"`
		PayerTotal int64  `json:"payer_total"`
		Currency   string `json:"currency"`
	} `json:"amount"`
}

func (w wireTransaction) transaction() Transaction {
	return Transaction{
		AppID:         w.AppID,
		MchID:         w.MchID,
		OutTradeNo:    w.OutTradeNo,
		TransactionID: w.TransactionID,
		State:         w.State,
		TotalFen:      w.Amount.Total,
		PayerTotalFen: w.Amount.PayerTotal,
		Currency:      w.Amount.Currency,
		PaidAt:        time.Time(w.SuccessTime),
	}
}

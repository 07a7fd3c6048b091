package wechatsim

import (
	"cmp"
	"net/http"
	"regexp"
	"time"
)

const (
	// jsapi is the trade type of a mini-program's payments.
	jsapi = "JSAPI"

	minExpiry = time.Minute
	// orderLifetime is when WeChat Pay closes an unpaid order by itself.
	orderLifetime = 7 * 24 * time.Hour
)

var outTradeNoRule = regexp.MustCompile(`^[0-9A-Za-z_*-]{6,32}$`)

// A prepayRequest is comparable, so that a repeat can be told from a change.
type prepayRequest struct {
	AppID       string `json:"appid"`
	MchID       string `json:"mchid"`
	Description string `json:"description"`
	OutTradeNo  string `json:"out_trade_no"`
	TimeExpire  string `json:"time_expire"`
	Attach      string `json:"attach"`
	NotifyURL   string `json:"notify_url"`
	Amount      struct {
		Total    int64  `json:"total"`
		Currency string `json:"currency"`
	} `json:"amount"`
	Payer struct {
		OpenID string `json:"openid"`
	} `json:"payer"`
}

func (p prepayRequest) validate(keys Keys) error {
	switch {
	case p.MchID != keys.MchID:
		return badParam("mchid is not the merchant that signed")
	case p.AppID != keys.AppID:
		return &refusal{http.StatusBadRequest, "APPID_MCHID_NOT_MATCH", "appid is not bound to this merchant"}
	case p.Description == "" || len(p.Description) > 127:
		return badParam("description must be 1 to 127 bytes")
	case !outTradeNoRule.MatchString(p.OutTradeNo):
		return badParam("out_trade_no must be 6 to 32 digits, letters or _-*")
	case len(p.Attach) > 128:
		return badParam("attach must be at most 128 bytes")
	case !validNotifyURL(p.NotifyURL):
		return badParam("notify_url must be HTTPS, without a query, and at most 255 bytes")
	case p.Amount.Total < 1:
		return badParam("amount.total must be at least 1")
	case cmp.Or(p.Amount.Currency, "CNY") != "CNY":
		return badParam("amount.currency must be CNY")
	case p.Payer.OpenID == "" || len(p.Payer.OpenID) > 128:
		return badParam("payer.openid must be 1 to 128 bytes")
	}
	return nil
}

// expiry returns when payment stops, for an order opened now.
func (p prepayRequest) expiry(now time.Time) (time.Time, error) {
	if p.TimeExpire == "" {
		return now.Add(orderLifetime), nil
	}
	const layout = "2006-01-02T15:04:05-07:00"
	at, err := time.Parse(layout, p.TimeExpire)
	if err != nil || len(p.TimeExpire) != len(layout) {
		return time.Time{}, badParam("time_expire must look like 2026-01-02T15:04:05+08:00")
	}
	return now.Add(max(at.Sub(now), minExpiry)), nil
}

func (o *order) tradeType() string { return cmp.Or(o.TradeType, jsapi) }

func (o *order) paid() bool { return o.State == PaymentPaid || o.State == PaymentRefunded }

func (o *order) stateAt(now time.Time) PaymentState {
	if o.State == PaymentOpen && now.Sub(o.CreatedAt) >= orderLifetime {
		return PaymentClosed
	}
	return o.State
}

var (
	errOrderPaid = &refusal{http.StatusBadRequest, "ORDERPAID", "the order is paid"}
	errNoOrder   = &refusal{http.StatusNotFound, "ORDER_NOT_EXIST", "no such order"}
)

func (s *Simulator) prepay(r request) (any, error) {
	var req prepayRequest
	if err := r.decode(&req); err != nil {
		return nil, err
	}
	if err := req.validate(s.keys); err != nil {
		return nil, err
	}
	now := s.now()
	expiresAt, err := req.expiry(now)
	if err != nil {
		return nil, err
	}

	o := s.books.byNo[req.OutTradeNo]
	switch {
	case o == nil:
		o = &order{Request: req, State: PaymentOpen, CreatedAt: now, ExpiresAt: expiresAt}
	case o.paid():
		return nil, errOrderPaid
	case o.stateAt(now) == PaymentClosed:
		return nil, &refusal{http.StatusBadRequest, "ORDER_CLOSED", "the order is closed"}
	case o.Request != req:
		return nil, &refusal{http.StatusForbidden, "OUT_TRADE_NO_USED", "out_trade_no was used with other parameters"}
	}
	id := "wx" + randomHex(34)
	o.Prepays = append(o.Prepays, prepay{id, now})
	return object{"prepay_id": id}, s.books.save(o)
}

func (s *Simulator) queryPayment(r request) (any, error) {
	o, err := s.merchantOrder(r.URL.Query().Get("mchid"), r.PathValue("no"))
	if err != nil {
		return nil, err
	}
	return o.transaction(s.now()), nil
}

func (s *Simulator) closePayment(r request) (any, error) {
	var req struct {
		MchID string `json:"mchid"`
	}
	if err := r.decode(&req); err != nil {
		return nil, err
	}
	o, err := s.merchantOrder(req.MchID, r.PathValue("no"))
	if err != nil {
		return nil, err
	}
	if o.paid() {
		return nil, errOrderPaid
	}
	o.State = PaymentClosed
	return nil, s.books.save(o)
}

func (s *Simulator) merchantOrder(mchID, outTradeNo string) (*order, error) {
	if mchID != s.keys.MchID {
		return nil, badParam("mchid is not the merchant that signed")
	}
	o := s.books.byNo[outTradeNo]
	if o == nil {
		return nil, errNoOrder
	}
	return o, nil
}

var stateDescriptions = map[PaymentState]string{
	PaymentOpen:     "订单未支付",
	PaymentPaid:     "支付成功",
	PaymentRefunded: "订单发生过退款",
	PaymentClosed:   "订单已关闭",
}

// transaction is the order as queries and notifications show it. An unpaid one
// has the fewest fields that WeChat Pay may send.
func (o *order) transaction(now time.Time) object {
	state := o.stateAt(now)
	t := object{
		"appid":            o.Request.AppID,
		"mchid":            o.Request.MchID,
		"out_trade_no":     o.Request.OutTradeNo,
		"trade_state":      state,
		"trade_state_desc": stateDescriptions[state],
	}
	if o.paid() {
		total := o.Request.Amount.Total
		t["transaction_id"] = o.TransactionID
		t["trade_type"] = o.tradeType()
		t["bank_type"] = "OTHERS"
		t["attach"] = o.Request.Attach
		t["success_time"] = timestamp(o.PaidAt)
		t["payer"] = object{"openid": o.Request.Payer.OpenID}
		t["amount"] = object{"total": total, "payer_total": total, "currency": "CNY", "payer_currency": "CNY"}
	}
	return t
}

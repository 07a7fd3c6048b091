package wechatsim

import (
	"encoding/json"
	"slices"
	"time"
	"unicode/utf8"
)

// The endpoints for shipping information.
const (
	EndpointShipping      Endpoint = "POST /wxa/sec/order/upload_shipping_info"
	EndpointShippingQuery Endpoint = "POST /wxa/sec/order/get_order"
)

// A Shipment is one accepted upload of shipping information.
type Shipment struct {
	// LogisticsType is 1 for a courier, 2 for the same city, 3 for virtual goods and 4 for pickup.
	LogisticsType int
	ItemDesc      string
	UploadTime    time.Time
}

// Shipments returns what has been uploaded for a payment. A second one is a re-shipment.
func (s *Simulator) Shipments(outTradeNo string) []Shipment {
	s.mu.Lock()
	defer s.mu.Unlock()
	if o := s.books.byNo[outTradeNo]; o != nil {
		return slices.Clone(o.Shipments)
	}
	return nil
}

// OverdueShipments returns the numbers of the payments that have been frozen for 48 hours, for
// want of shipping information.
func (s *Simulator) OverdueShipments() (outTradeNos []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for no, o := range s.books.byNo {
		if o.paid() && len(o.Shipments) == 0 && !o.refundedInFull() && s.now().Sub(o.PaidAt) >= 48*time.Hour {
			outTradeNos = append(outTradeNos, no)
		}
	}
	slices.Sort(outTradeNos)
	return outTradeNos
}

type shippingRequest struct {
	OrderKey struct {
		Type          int    `json:"order_number_type"`
		TransactionID string `json:"transaction_id"`
		MchID         string `json:"mchid"`
		OutTradeNo    string `json:"out_trade_no"`
	} `json:"order_key"`
	LogisticsType int `json:"logistics_type"`
	DeliveryMode  int `json:"delivery_mode"`
	ShippingList  []struct {
		ItemDesc       string `json:"item_desc"`
		TrackingNo     string `json:"tracking_no"`
		ExpressCompany string `json:"express_company"`
	} `json:"shipping_list"`
	UploadTime string `json:"upload_time"`
	Payer      struct {
		OpenID string `json:"openid"`
	} `json:"payer"`
}

// parse returns the shipment, or the error for a request that is wrong in itself. Split parcels are not simulated.
func (req shippingRequest) parse() (Shipment, object) {
	const courier, pickup = 1, 4
	uploadTime, badTime := time.Parse(time.RFC3339, req.UploadTime)
	switch {
	case req.OrderKey.Type != 1 && req.OrderKey.Type != 2:
		return Shipment{}, errcode(10060014, "invalid order_number_type")
	case req.LogisticsType < courier || req.LogisticsType > pickup:
		return Shipment{}, errcode(10060005, "invalid logistics_type")
	case req.DeliveryMode == 2:
		return Shipment{}, errcode(10060006, "split delivery is not allowed")
	case req.DeliveryMode != 1:
		return Shipment{}, errcode(10060014, "invalid delivery_mode")
	case len(req.ShippingList) != 1:
		return Shipment{}, errcode(268485228, "shipping_list must have one entry")
	case badTime != nil:
		return Shipment{}, errcode(268485216, "upload_time is not RFC 3339")
	}
	switch parcel := req.ShippingList[0]; {
	case parcel.ItemDesc == "":
		return Shipment{}, errcode(10060008, "item_desc is empty")
	case utf8.RuneCountInString(parcel.ItemDesc) > 120:
		return Shipment{}, errcode(10060009, "item_desc is too long")
	case req.LogisticsType == courier && (parcel.TrackingNo == "" || parcel.ExpressCompany == ""):
		return Shipment{}, errcode(10060014, "a courier needs tracking_no and express_company")
	default:
		return Shipment{req.LogisticsType, parcel.ItemDesc, uploadTime}, nil
	}
}

func (s *Simulator) uploadShipping(r request) object {
	if refused := s.checkToken(r); refused != nil {
		return refused
	}
	var req shippingRequest
	if err := json.Unmarshal(r.body, &req); err != nil {
		return errcode(47001, "data format error")
	}
	shipment, refused := req.parse()
	if refused != nil {
		return refused
	}
	var o *order
	if key := req.OrderKey; key.Type == 2 {
		o = s.books.byTransactionID[key.TransactionID]
	} else if key.MchID == s.keys.MchID {
		o = s.books.byNo[key.OutTradeNo]
	}
	switch {
	case o == nil || !o.paid():
		return errcode(10060001, "payment not found")
	case req.Payer.OpenID != o.Request.Payer.OpenID:
		return errcode(10060031, "the payment is not this openid's")
	case o.refundedInFull():
		return errcode(10060004, "the payment cannot be shipped")
	case len(o.Shipments) > 1:
		return errcode(10060003, "the payment has been shipped again already")
	case len(o.Shipments) == 1 && !shipment.UploadTime.After(o.Shipments[0].UploadTime):
		return errcode(10060023, "shipping information not updated")
	}
	o.Shipments = append(o.Shipments, shipment)
	if err := s.books.save(o); err != nil {
		return errcode(-1, err.Error())
	}
	return object{"errcode": 0, "errmsg": "ok"}
}

func (s *Simulator) queryShipping(r request) object {
	if refused := s.checkToken(r); refused != nil {
		return refused
	}
	var req struct {
		TransactionID string `json:"transaction_id"`
	}
	if err := json.Unmarshal(r.body, &req); err != nil {
		return errcode(47001, "data format error")
	}
	o := s.books.byTransactionID[req.TransactionID]
	if o == nil {
		return errcode(10060001, "payment not found")
	}
	const awaitingShipment, shipped, refunded = 1, 2, 5
	state := awaitingShipment
	if o.refundedInFull() {
		state = refunded
	} else if len(o.Shipments) > 0 {
		state = shipped
	}
	return object{"errcode": 0, "errmsg": "ok", "order": object{
		"transaction_id":    o.TransactionID,
		"merchant_trade_no": o.Request.OutTradeNo,
		"openid":            o.Request.Payer.OpenID,
		"order_state":       state,
	}}
}

func (o *order) refundedInFull() bool {
	left := o.Request.Amount.Total
	for _, r := range o.Refunds {
		if r.Status == RefundSuccess {
			left -= r.RefundFen
		}
	}
	return left == 0
}

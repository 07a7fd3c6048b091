package wechatsim

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
)

// wantErrcode calls one of the mini-program's endpoints with a good token.
func (s *shop) wantErrcode(want int, e Endpoint, body object) {
	s.t.Helper()
	post := func(e Endpoint, query string, body object) (response struct {
		Errcode int    `json:"errcode"`
		Token   string `json:"access_token"`
	},
	) {
		w := httptest.NewRecorder()
		path := strings.Fields(string(e))[1]
		content := must(json.Marshal(body))
		s.ServeHTTP(w, httptest.NewRequest(http.MethodPost, path+query, bytes.NewReader(content)))
		wantErr(s.t, "decode", json.Unmarshal(w.Body.Bytes(), &response), nil)
		return response
	}
	credentials := object{"grant_type": "client_credential", "appid": testKeys.AppID, "secret": testKeys.AppSecret}
	token := post(EndpointToken, "", credentials).Token
	if got := post(e, "?access_token="+token, body).Errcode; got != want {
		s.t.Errorf("%s %v: errcode %d, want %d", e, body, got, want)
	}
}

func shipping(no string, changes object) object {
	return with(object{
		"order_key":      object{"order_number_type": 1, "mchid": testKeys.MchID, "out_trade_no": no},
		"logistics_type": 2, "delivery_mode": 1, "shipping_list": []object{{"item_desc": "五花肉"}},
		"upload_time": "2026-03-24T12:00:00.000+08:00", "payer": object{"openid": "o1"},
	}, changes)
}

func TestShippingIsRefusedAsDocumented(t *testing.T) {
	t.Parallel()
	s := newShop(t, "")
	s.paid("paid-1")
	s.open("unpaid-1", nil)
	s.paid("refunded-1")
	s.wantPost("", refundsPath, s.refund("refunded-1", "refund-1", 1000))
	wantErr(t, "wait", s.Wait(t.Context()), nil)

	s.wantErrcode(10060001, EndpointShipping, shipping("unpaid-1", nil))
	s.wantErrcode(10060001, EndpointShippingQuery, object{"transaction_id": ""})
	s.wantErrcode(10060004, EndpointShipping, shipping("refunded-1", nil))
	for code, changes := range map[int]object{
		47001:     {"shipping_list": object{"item_desc": "五花肉"}},
		10060005:  {"logistics_type": 5},
		10060006:  {"delivery_mode": 2},
		10060008:  {"shipping_list": []object{{}}},
		10060009:  {"shipping_list": []object{{"item_desc": strings.Repeat("肉", 121)}}},
		10060014:  {"logistics_type": 1},
		10060031:  {"payer": object{"openid": "o2"}},
		268485216: {"upload_time": "2026-03-24 12:00:00"},
		268485228: {"shipping_list": []object{}},
	} {
		s.wantErrcode(code, EndpointShipping, shipping("paid-1", changes))
	}
}

func TestAPaymentIsShippedAgainOnlyOnce(t *testing.T) {
	t.Parallel()
	state := filepath.Join(t.TempDir(), "state")
	s := newShop(t, state)
	s.paid("paid-1")
	s.wantErrcode(0, EndpointShipping, shipping("paid-1", nil))

	s = newShop(t, state)
	s.wantErrcode(10060023, EndpointShipping, shipping("paid-1", nil))
	s.wantErrcode(0, EndpointShipping, shipping("paid-1", object{"upload_time": "2026-03-24T12:01:00+08:00"}))
	s.wantErrcode(10060003, EndpointShipping, shipping("paid-1", object{"upload_time": "2026-03-24T12:02:00+08:00"}))
}

func TestMessagesAreRefusedAsDocumented(t *testing.T) {
	t.Parallel()
	s := newShop(t, "")
	message := func(key, value string) object {
		s.AddTemplate("T", key)
		return object{
			"touser":            OpenID("buyer"),
			"template_id":       "T",
			"miniprogram_state": "formal",
			"data":              object{key: object{"value": value}},
		}
	}
	s.Subscribe(OpenID("buyer"), "T")

	for key, value := range map[string]string{
		"thing1":            strings.Repeat("肉", 21),
		"thing2":            "",
		"character_string1": "批次",
		"phrase1":           "ok",
		"name1":             strings.Repeat("王", 11),
		"number1":           "1a",
		"amount1":           "25 yuan",
		"phone_number1":     strings.Repeat("1", 18),
		"time1":             "noon",
	} {
		s.wantErrcode(47003, EndpointMessage, message(key, value))
	}
	s.wantErrcode(47003, EndpointMessage, with(message("thing1", "肉"), object{"data": object{}}))
	s.wantErrcode(40037, EndpointMessage, with(message("thing1", "肉"), object{"template_id": "U"}))
	s.wantErrcode(40003, EndpointMessage, with(message("thing1", "肉"), object{"touser": ""}))
	s.wantErrcode(0, EndpointMessage, message("thing1", "肉"))
	s.wantErrcode(43101, EndpointMessage, message("thing1", "肉"))
}

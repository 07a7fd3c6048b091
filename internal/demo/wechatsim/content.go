package wechatsim

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// EndpointTextCheck is the content check for text.
const EndpointTextCheck Endpoint = "POST /wxa/msg_sec_check"

// The content check passes any text that holds neither of these.
const (
	DoubtfulWords = "加我微信"
	RiskyWords    = "网络赌博"
)

// SetCustomersInactive has the content check answer as if nobody had opened the mini-program for two hours.
func (s *Simulator) SetCustomersInactive(on bool) { s.set(&s.switches.customersInactive, on) }

func (s *Simulator) checkText(r request) object {
	if refused := s.checkToken(r); refused != nil {
		return refused
	}
	var req struct {
		Version int    `json:"version"`
		Scene   int    `json:"scene"`
		OpenID  string `json:"openid"`
		Content string `json:"content"`
	}
	err := json.Unmarshal(r.body, &req)
	validScene := req.Scene >= 1 && req.Scene <= 4
	validContent := req.Content != "" && utf8.RuneCountInString(req.Content) <= 2500
	switch {
	case err != nil, req.Version != 2, !validScene, !validContent:
		return errcode(47001, "data format error")
	case len(req.OpenID) != len(OpenID("")):
		return errcode(40003, "invalid openid")
	case s.switches.customersInactive:
		return errcode(61010, "code is expired")
	}

	suggest, label := "pass", 100
	if strings.Contains(req.Content, RiskyWords) {
		suggest, label = "risky", 20006
	} else if strings.Contains(req.Content, DoubtfulWords) {
		suggest, label = "review", 10001
	}
	return object{
		"errcode": 0, "errmsg": "ok", "trace_id": randomHex(24),
		"result": object{"suggest": suggest, "label": label},
		"detail": []object{{"strategy": "content_model", "errcode": 0, "suggest": suggest, "label": label}},
	}
}

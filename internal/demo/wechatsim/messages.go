package wechatsim

import (
	"encoding/json"
	"regexp"
	"slices"
)

// EndpointMessage sends subscribe messages.
const EndpointMessage Endpoint = "POST /cgi-bin/message/subscribe/send"

// A Message is a subscribe message that has reached a customer.
type Message struct {
	TemplateID, Page, State string
	Data                    map[string]string
}

// An inbox holds templates, who has accepted them, and what they were sent.
type inbox struct {
	templates map[string][]string // the keys of each
	accepted  map[acceptance]int
	received  map[string][]Message // by openid
}

type acceptance struct{ openID, templateID string }

func newInbox() inbox {
	return inbox{map[string][]string{}, map[acceptance]int{}, map[string][]Message{}}
}

// AddTemplate plays the shop that chooses a template, with keys such as thing1, in the console.
func (s *Simulator) AddTemplate(id string, keys ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inbox.templates[id] = slices.Clone(keys)
}

// Subscribe plays the customer who accepts wx.requestSubscribeMessage: one more message of each
// template may reach them.
func (s *Simulator) Subscribe(openID string, templateIDs ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range templateIDs {
		s.inbox.accepted[acceptance{openID, id}]++
	}
}

// Messages returns those that have reached a customer, oldest first.
func (s *Simulator) Messages(openID string) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.inbox.received[openID])
}

const moment = `\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?`

// fieldRule matches a key, an equals sign and a value that the key takes.
var fieldRule = regexp.MustCompile(`^(` +
	`thing\d+=\P{Cc}{1,20}|` +
	`character_string\d+=[[:graph:]]{1,32}|` +
	`phrase\d+=\p{Han}{1,5}|` +
	`name\d+=([^\d\p{Cc}]{1,10}|[[:alpha:][:punct:] ]{1,20})|` +
	`number\d+=\d{1,32}|` +
	`amount\d+=\p{Sc}?\d{1,10}(\.\d+)?|` +
	`phone_number\d+=[\d[:punct:]]{1,17}|` +
	`(time|date)\d+=` + moment + `(~` + moment + `)?` +
	`)$`)

func (s *Simulator) sendMessage(r request) object {
	if refused := s.checkToken(r); refused != nil {
		return refused
	}
	var req struct {
		ToUser     string `json:"touser"`
		TemplateID string `json:"template_id"`
		Page       string `json:"page"`
		State      string `json:"miniprogram_state"`
		Data       map[string]struct {
			Value string `json:"value"`
		} `json:"data"`
	}
	err := json.Unmarshal(r.body, &req)
	if err != nil || !slices.Contains([]string{"formal", "trial", "developer"}, req.State) {
		return errcode(47001, "data format error")
	}
	keys, known := s.inbox.templates[req.TemplateID]
	switch {
	case len(req.ToUser) != len(OpenID("")):
		return errcode(40003, "invalid openid")
	case !known:
		return errcode(40037, "invalid template_id")
	}
	message := Message{req.TemplateID, req.Page, req.State, map[string]string{}}
	for _, key := range keys {
		value := req.Data[key].Value
		if !fieldRule.MatchString(key + "=" + value) {
			return errcode(47003, "argument invalid! data."+key+".value invalid")
		}
		message.Data[key] = value
	}
	permission := acceptance{req.ToUser, req.TemplateID}
	if s.inbox.accepted[permission] == 0 {
		return errcode(43101, "user refuse to accept the msg")
	}
	s.inbox.accepted[permission]--
	s.inbox.received[req.ToUser] = append(s.inbox.received[req.ToUser], message)
	return object{"errcode": 0, "errmsg": "ok"}
}

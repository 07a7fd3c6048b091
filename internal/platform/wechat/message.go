package wechat

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Message is a subscribe message to one customer.
type Message struct {
	OpenID, TemplateID string
	// Page is what a tap opens; empty for nothing.
	Page string
	// Edition is formal, trial or developer.
	Edition string
	// Values holds the text for each of the template's keys, such as thing1. Each is cut to its key's limit.
	Values map[string]string
}

// SendMessage sends a subscribe message, using up one of the customer's acceptances of its template.
func (c *Client) SendMessage(ctx context.Context, m Message) error {
	type value struct {
		Value string `json:"value"`
	}
	in := struct {
		To       string           `json:"touser"`
		Template string           `json:"template_id"`
		Page     string           `json:"page,omitempty"`
		Edition  string           `json:"miniprogram_state"`
		Language string           `json:"lang"`
		Data     map[string]value `json:"data"`
	}{
		To:       m.OpenID,
		Template: m.TemplateID,
		Page:     m.Page,
		Edition:  m.Edition,
		Language: "zh_CN",
		Data:     map[string]value{},
	}
	for key, text := range m.Values {
		in.Data[key] = value{fit(key, text)}
	}
	if err := c.post(ctx, "/cgi-bin/message/subscribe/send", in, new(struct{})); err != nil {
		return fmt.Errorf("wechat: send a subscribe message: %w", err)
	}
	return nil
}

// forms says what each kind of key takes. Where it sets no length, [fit] cuts the text.
var forms = map[string]*regexp.Regexp{
	"thing":            regexp.MustCompile(`\S`),
	"name":             regexp.MustCompile(`^[\p{Han}A-Za-z .·]+$`),
	"phrase":           regexp.MustCompile(`^\p{Han}+$`),
	"character_string": regexp.MustCompile(`^[!-~]+$`),
	"number":           regexp.MustCompile(`^\d{1,32}$`),
	"phone_number":     regexp.MustCompile(`^[\d+-]{1,17}$`),
	"amount":           regexp.MustCompile(`^¥?\d{1,10}(\.\d+)?$`),
	"time":             timeForm,
	"date":             timeForm,
}

var timeForm = regexp.MustCompile(`^\d{4}-\d\d-\d\d \d\d:\d\d$`)

func kindOf(key string) string { return strings.TrimRight(key, "0123456789") }

// IsValidTemplateValue reports whether WeChat takes such text, if need be cut, for a template's key.
func IsValidTemplateValue(key, text string) bool {
	form := forms[kindOf(key)]
	return form != nil && kindOf(key) != key && form.MatchString(text)
}

// fit shortens or fills in text to suit its key, since one value too long or empty fails the whole message.
func fit(key, text string) string {
	switch kindOf(key) {
	case "thing":
		return cmp.Or(shorten(text, 20), "-")
	case "phrase":
		return cut(text, 5)
	case "name":
		if utf8.RuneCountInString(text) == len(text) {
			return cut(text, 20)
		}
		return cut(text, 10)
	case "character_string":
		printable := strings.Map(func(r rune) rune {
			if r < '!' || r > '~' {
				return '*'
			}
			return r
		}, text)
		return cmp.Or(cut(printable, 32), "-")
	}
	return text
}

// shorten puts text on one line of at most limit characters, and shows where it was cut.
func shorten(text string, limit int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	text = strings.Join(words, " ")
	if utf8.RuneCountInString(text) > limit {
		return cut(text, limit-1) + "…"
	}
	return text
}

func cut(text string, limit int) string {
	characters := []rune(text)
	return string(characters[:min(limit, len(characters))])
}

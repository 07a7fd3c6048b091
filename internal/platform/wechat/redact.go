package wechat

import (
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	hidden = "***"
	// maxMessage is how many characters of an errmsg are kept.
	maxMessage = 300
	// minPrivate is in bytes. A shorter value identifies nobody, and hiding it would garble other words.
	minPrivate = 6
)

// identifier matches what may be a token, an openid or a phone number. The names of WeChat's fields are shorter.
var identifier = regexp.MustCompile(`[\w-]{26,}|\d(?:[ -]?\d){9,}`)

// redact hides, in a message from WeChat, the private texts and whatever else looks like an identifier.
func redact(message string, private []string) string {
	// The longest go first, since one may hold another.
	slices.SortFunc(private, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, text := range private {
		if len(text) >= minPrivate {
			message = strings.ReplaceAll(message, text, hidden)
		}
	}
	return shorten(identifier.ReplaceAllString(message, hidden), maxMessage)
}

// valuesSent returns the texts that a request carried in its query and its JSON body.
func valuesSent(query url.Values, body []byte) []string {
	var document any
	_ = json.Unmarshal(body, &document) // this package wrote it, and a GET has none
	values := textsIn(document)
	for name := range query {
		values = append(values, query.Get(name))
	}
	return values
}

func textsIn(value any) (texts []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, element := range value {
			texts = append(texts, textsIn(element)...)
		}
	case map[string]any:
		for _, member := range value {
			texts = append(texts, textsIn(member)...)
		}
	}
	return texts
}

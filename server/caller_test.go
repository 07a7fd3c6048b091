package server_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"larder/internal/dev/shoptest"
)

// postWith sends a document with one header, and no token.
func postWith(t *testing.T, shop *shoptest.Shop, header, value, document string) gjson.Result {
	t.Helper()
	body, err := json.Marshal(shoptest.Object{"query": document})
	shop.Must(err)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, shop.URL+"/graphql", bytes.NewReader(body))
	shop.Must(err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(header, value)
	response, err := http.DefaultClient.Do(request)
	shop.Must(err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	shop.Must(err)
	return gjson.ParseBytes(body)
}

func TestMessagesAreChineseUnlessEnglishIsAskedFor(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	chinese, english := [2]string{"请先登录", "此项不能为空"}, [2]string{"Please sign in", "This must not be empty."}
	for header, want := range map[string][2]string{
		"": chinese, "zh-CN,zh;q=0.9,en;q=0.8": chinese, "zh-TW": chinese, "fr": chinese, "*": chinese, ";;;": chinese,
		"en": english, "en-GB": english, "zh;q=0.5,en-US": english,
	} {
		failure := postWith(t, shop, "Accept-Language", header, "{ myAccount { id } }").Get("errors.0.message").String()
		const login = `mutation { customerLogin(code: "") { userErrors { message } } }`
		refusal := postWith(t, shop, "Accept-Language", header, login).Get("data.*.userErrors.0.message").String()
		if !strings.HasPrefix(failure, want[0]) || refusal != want[1] {
			t.Errorf("Accept-Language %q gave %q and %q, want %q", header, failure, refusal, want)
		}
	}
}

func TestOnlyATrustedProxyMaySayWhoIsCalling(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		proxies, spender string
		// limited says, after the spender has used up its logins, whether each of these is refused.
		limited map[string]bool
	}{
		{"", "192.0.2.1", map[string]bool{"192.0.2.2": false, "192.0.2.2, 192.0.2.1": true}},
		{"10.0.0.0/8", "192.0.2.1", map[string]bool{"192.0.2.2": true, "192.0.2.2, 10.0.0.7": true}},
		{"127.0.0.1", "2001:db8::1", map[string]bool{"2001:db8::2": true, "2001:db8:0:1::1": false}},
		{"127.0.0.1,10.0.0.0/8", "192.0.2.1", map[string]bool{
			"192.0.2.2": false, "192.0.2.1": true, "192.0.2.3, 192.0.2.1": true, "192.0.2.1, 10.0.0.7": true,
		}},
	} {
		shop := shoptest.New(t, shoptest.Settings{"LARDER_TRUSTED_PROXIES": c.proxies, "LARDER_VALKEY_URL": ""})
		limited := func(forwardedFor string) bool {
			const login = `mutation { customerLogin(code: "") { __typename } }`
			result := postWith(t, shop, "X-Forwarded-For", forwardedFor, login)
			return result.Get("errors.0.extensions.code").String() == "RATE_LIMITED"
		}
		for i := range 600 {
			if limited(c.spender) {
				t.Fatalf("login %d was refused", i+1)
			}
		}
		for forwardedFor, want := range c.limited {
			if got := limited(forwardedFor); got != want {
				t.Errorf("trusting %q, a call for %q: limited = %v, want %v", c.proxies, forwardedFor, got, want)
			}
		}
	}
}

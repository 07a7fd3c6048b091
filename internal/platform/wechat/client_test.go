package wechat_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechat"
)

var testKeys = sync.OnceValues(wechatsim.NewKeys)

func simulated(t *testing.T) (*wechat.Client, *wechatsim.Simulator) {
	t.Helper()
	keys, err := testKeys()
	if err != nil {
		t.Fatal(err)
	}
	sim, err := wechatsim.New(wechatsim.Options{Keys: keys})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(sim)
	t.Cleanup(server.Close)
	t.Cleanup(sim.Close)
	return wechat.New(wechat.Config{AppID: keys.AppID, AppSecret: keys.AppSecret, APIURL: server.URL + "/"}), sim
}

// scripted returns a client whose server gives it a token, and answers any other call with the handler.
func scripted(t *testing.T, response http.HandlerFunc) *wechat.Client {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle("/", response)
	mux.Handle("/cgi-bin/stable_token", says(`{"access_token":"private-token","expires_in":7200}`))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return wechat.New(wechat.Config{AppID: "wx1", AppSecret: "private-secret", APIURL: server.URL})
}

func says(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func TestLogin(t *testing.T) {
	client, _ := simulated(t)
	for _, tt := range []struct {
		code, openID string
		err          error
	}{
		{"buyer", wechatsim.OpenID("buyer"), nil},
		{"buyer", wechatsim.OpenID("buyer"), nil},
		{"buyer#1", wechatsim.OpenID("buyer"), nil},
		{"buyer#1", "", wechat.ErrBadCode},
		{"a&secret=b 买", wechatsim.OpenID("a&secret=b 买"), nil},
		{"", "", wechat.ErrBadCode},
		{"invalid-1", "", wechat.ErrBadCode},
		{"blocked-1", "", wechat.ErrBlocked},
	} {
		if id, err := client.Login(t.Context(), tt.code); id.OpenID != tt.openID || !errors.Is(err, tt.err) {
			t.Errorf("Login(%q) = %v, %v; want %q, %v", tt.code, id, err, tt.openID, tt.err)
		}
	}
}

func TestLoginReturnsUnionID(t *testing.T) {
	id, err := scripted(t, says(`{"errcode":0,"openid":"o1","unionid":"u1"}`)).Login(t.Context(), "code")
	if want := (wechat.Identity{OpenID: "o1", UnionID: "u1"}); id != want || err != nil {
		t.Errorf("Login = %v, %v; want %v", id, err, want)
	}
}

func TestPhoneNumber(t *testing.T) {
	client, _ := simulated(t)
	for code, want := range map[string]string{
		"13800138000": "13800138000", "+8613800138000": "13800138000", "+85251234567": "+85251234567",
	} {
		if got, err := client.PhoneNumber(t.Context(), code); got != want || err != nil {
			t.Errorf("PhoneNumber(%q) = %q, %v; want %q", code, got, err, want)
		}
	}
	if _, err := client.PhoneNumber(t.Context(), "nonsense"); !errors.Is(err, wechat.ErrBadCode) {
		t.Errorf("bad code: %v", err)
	}
	bare := scripted(t, says(`{"phone_info":{"purePhoneNumber":"51234567","countryCode":852}}`))
	if got, err := bare.PhoneNumber(t.Context(), "code"); got != "+85251234567" || err != nil {
		t.Errorf("with a numeric country code: %q, %v", got, err)
	}
}

func TestCallersShareOneTokenAndOneReplacement(t *testing.T) {
	client, sim := simulated(t)
	for round := 1; round <= 2; round++ {
		var wg sync.WaitGroup
		for range 20 {
			wg.Go(func() {
				if _, err := client.PhoneNumber(t.Context(), "13800138000"); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		if got := sim.Calls(wechatsim.EndpointToken); got != round {
			t.Errorf("round %d: %d token fetches", round, got)
		}
		sim.RevokeAccessTokens()
	}
}

func TestTokenFetchOutlivesItsFirstCaller(t *testing.T) {
	client, sim := simulated(t)
	release := sim.Hang(wechatsim.EndpointToken)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		if err := sim.WaitForCalls(ctx, wechatsim.EndpointToken, 1); err != nil {
			t.Error(err)
		}
	}()
	if _, err := client.PhoneNumber(ctx, "13800138000"); !errors.Is(err, wechat.ErrUnavailable) {
		t.Errorf("the caller that gave up got %v", err)
	}

	release()
	_, err := client.PhoneNumber(t.Context(), "13800138000")
	if fetches := sim.Calls(wechatsim.EndpointToken); err != nil || fetches != 1 {
		t.Errorf("the next caller got %v after %d fetches", err, fetches)
	}
}

func TestFailedTokenFetchIsNotRemembered(t *testing.T) {
	client, sim := simulated(t)
	end := sim.Outage()
	if _, err := client.PhoneNumber(t.Context(), "13800138000"); !errors.Is(err, wechat.ErrUnavailable) {
		t.Errorf("during the outage: %v", err)
	}
	end()
	if _, err := client.PhoneNumber(t.Context(), "13800138000"); err != nil {
		t.Errorf("after it: %v", err)
	}
}

func TestBadTokenIsRetriedOnlyOnce(t *testing.T) {
	calls := make(chan struct{}, 10)
	client := scripted(t, func(w http.ResponseWriter, _ *http.Request) {
		calls <- struct{}{}
		fmt.Fprint(w, `{"errcode":42001}`)
	})
	if _, err := client.PhoneNumber(t.Context(), "code"); err == nil || len(calls) != 2 {
		t.Errorf("%d calls, then %v; want 2 and an error", len(calls), err)
	}
}

func TestFailuresAreClassifiedAndQuoteNothingPrivate(t *testing.T) {
	badGateway := func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.RequestURI, http.StatusBadGateway) }
	redirect := func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.RequestURI, http.StatusFound) }
	for name, tt := range map[string]struct {
		response    http.HandlerFunc
		unavailable bool
	}{
		"busy":         {says(`{"errcode":-1}`), true},
		"minute quota": {says(`{"errcode":45011}`), true},
		"daily quota":  {says(`{"errcode":45009}`), true},
		"empty":        {says(`{}`), true},
		"not JSON":     {says(`<p>private-code`), true},
		"wrong types":  {says(`{"openid":1,"phone_info":{"countryCode":"private-number"}}`), true},
		"bad gateway":  {badGateway, true},
		"redirect":     {redirect, true},
		"hang-up":      {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, true},
		"echo":         {says(`{"errcode":40125,"errmsg":"invalid appsecret private-secret"}`), false},
	} {
		t.Run(name, func(t *testing.T) {
			client := scripted(t, tt.response)
			_, loginErr := client.Login(t.Context(), "private-code")
			_, phoneErr := client.PhoneNumber(t.Context(), "private-code")
			for _, err := range []error{loginErr, phoneErr} {
				unavailable := errors.Is(err, wechat.ErrUnavailable)
				if err == nil || unavailable != tt.unavailable || strings.Contains(err.Error(), "private") {
					t.Errorf("got %v; want unavailable = %t, and nothing private", err, tt.unavailable)
				}
			}
		})
	}
}

func TestRefusalKeepsItsRequestID(t *testing.T) {
	const rid = "0123abcd-4567cdef-89ab0123"
	_, err := scripted(t, says(`{"errcode":40164,"errmsg":"invalid ip, rid: `+rid+`"}`)).Login(t.Context(), "code")
	if e, ok := errors.AsType[*wechat.Error](err); !ok || e.Code != 40164 || !strings.Contains(err.Error(), rid) {
		t.Errorf("got %v", err)
	}
}

func TestRefusalKeepsItsMessageButNothingPrivate(t *testing.T) {
	const field = "argument invalid! data.character_string12.value invalid"
	echoes := []string{"private-secret", "private-code", wechatsim.OpenID("someone"), "138 0013 8000"}
	response := fmt.Sprintf(`{"errcode":47003,"errmsg":"%s: %s\u0000"}`, field, strings.Join(echoes, ", "))
	_, err := scripted(t, says(response)).Login(t.Context(), "private-code")
	if err == nil || !strings.Contains(err.Error(), field+": ***, ***, ***, ***") ||
		strings.Contains(err.Error(), "\x00") {
		t.Errorf("got %v", err)
	}
}

package wechatsim

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	tokenLifetime = 2 * time.Hour
	// tokenOverlap is how long before a token expires its successor is issued.
	tokenOverlap = 5 * time.Minute
)

type accessToken struct {
	value     string
	expiresAt time.Time // by the real clock
}

// OpenID returns the openid of the customer with this name.
//
// As a wx.login code, the name itself signs that customer in any number of
// times, and "name#anything" once, like a real code. Codes that start with
// "invalid" or "blocked" are refused as such. The code for a phone number is
// the number itself.
func OpenID(name string) string {
	sum := sha256.Sum256([]byte(name))
	return "o" + base64.RawURLEncoding.EncodeToString(sum[:])[:27]
}

// RevokeAccessTokens voids the tokens issued so far, as a forced refresh does.
func (s *Simulator) RevokeAccessTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokens = nil
}

// miniProgramAPI makes an endpoint of respond, which runs under the lock. Even
// its errors go out with a 200.
func (s *Simulator) miniProgramAPI(respond func(request) object) func(http.ResponseWriter, request) {
	return func(w http.ResponseWriter, r request) {
		s.mu.Lock()
		result := respond(r)
		s.mu.Unlock()
		writeJSON(w, http.StatusOK, result)
	}
}

func errcode(code int, message string) object {
	requestID := fmt.Sprintf("%s-%s-%s", randomHex(8), randomHex(8), randomHex(8))
	return object{"errcode": code, "errmsg": message + ", rid: " + requestID}
}

// checkApp returns the error for wrong credentials, or nil.
func (s *Simulator) checkApp(appID, secret, grant, wantGrant string) object {
	switch {
	case appID != s.keys.AppID:
		return errcode(40013, "invalid appid")
	case secret != s.keys.AppSecret:
		return errcode(40125, "invalid appsecret")
	case grant != wantGrant:
		return errcode(40002, "invalid grant_type")
	}
	return nil
}

func (s *Simulator) login(r request) object {
	q := r.URL.Query()
	if refused := s.checkApp(q.Get("appid"), q.Get("secret"), q.Get("grant_type"), "authorization_code"); refused != nil {
		return refused
	}
	code := q.Get("js_code")
	name, _, singleUse := strings.Cut(code, "#")
	switch {
	case name == "", strings.HasPrefix(name, "invalid"):
		return errcode(40029, "invalid code")
	case strings.HasPrefix(name, "blocked"):
		return errcode(40226, "code blocked")
	case s.usedCodes[code]:
		return errcode(40163, "code been used")
	}
	if singleUse {
		s.usedCodes[code] = true
	}
	return object{"openid": OpenID(name), "session_key": base64.StdEncoding.EncodeToString([]byte(randomHex(16)))}
}

func (s *Simulator) stableToken(r request) object {
	var req struct {
		Grant  string `json:"grant_type"`
		AppID  string `json:"appid"`
		Secret string `json:"secret"`
	}
	if err := json.Unmarshal(r.body, &req); err != nil {
		return errcode(47001, "data format error")
	}
	if refused := s.checkApp(req.AppID, req.Secret, req.Grant, "client_credential"); refused != nil {
		return refused
	}
	if len(s.tokens) == 0 || time.Until(s.tokens[len(s.tokens)-1].expiresAt) <= tokenOverlap {
		s.tokens = append(s.tokens, accessToken{rand.Text(), time.Now().Add(tokenLifetime)})
	}
	token := s.tokens[len(s.tokens)-1]
	return object{"access_token": token.value, "expires_in": int(time.Until(token.expiresAt).Seconds())}
}

// checkToken returns the error for a bad access token, or nil.
func (s *Simulator) checkToken(r request) object {
	value := r.URL.Query().Get("access_token")
	i := slices.IndexFunc(s.tokens, func(t accessToken) bool { return t.value == value })
	switch {
	case i < 0:
		return errcode(40001, "invalid credential")
	case time.Now().After(s.tokens[i].expiresAt):
		return errcode(42001, "access_token expired")
	}
	return nil
}

// phoneCode splits off an optional country code, taking it to have two digits
// unless it is one of the few listed.
var phoneCode = regexp.MustCompile(`^(?:\+(1|7|85[23]|886|\d\d))?(\d{6,14})$`)

func (s *Simulator) phoneNumber(r request) object {
	if refused := s.checkToken(r); refused != nil {
		return refused
	}
	var req struct {
		Code string `json:"code"`
	}
	if err := json.Unmarshal(r.body, &req); err != nil {
		return errcode(47001, "data format error")
	}
	m := phoneCode.FindStringSubmatch(req.Code)
	if m == nil {
		return errcode(40029, "invalid code")
	}
	return object{"errcode": 0, "errmsg": "ok", "phone_info": object{
		"phoneNumber":     strings.TrimPrefix(req.Code, "+86"),
		"purePhoneNumber": m[2],
		"countryCode":     cmp.Or(m[1], "86"),
		"watermark":       object{"timestamp": time.Now().Unix(), "appid": s.keys.AppID},
	}}
}

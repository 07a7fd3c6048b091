package blob

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"
)

// A Signer signs the forms and addresses that lead to the shop's own server, and checks them there.
type Signer struct {
	// URL is where forms are posted, and below which files are read.
	URL string
	// The first of Keys signs, and any of them is believed.
	Keys [][]byte
	Now  func() time.Time
}

// SignedURL stays the same for a while, so that clients can use their caches.
func (s Signer) SignedURL(key string, life time.Duration) string {
	step := life / 3
	until := strconv.FormatInt(s.Now().Add(life+step).Truncate(step).Unix(), 10)
	return s.URL + "/" + key + "?" + url.Values{"expires": {until}, "signature": {sign(s.Keys[0], "read", key, until)}}.Encode()
}

// VerifyURL reports whether query is that of a signed URL for key that has not expired.
func (s Signer) VerifyURL(key string, query url.Values) bool {
	until := query.Get("expires")
	return s.holds(query.Get("signature"), until, "read", key, until)
}

func sign(key []byte, terms ...string) string {
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%q", terms)
	return hex.EncodeToString(mac.Sum(nil))
}

func (s Signer) holds(signature, until string, terms ...string) bool {
	expires, err := strconv.ParseInt(until, 10, 64)
	return err == nil && s.Now().Unix() < expires && slices.ContainsFunc(s.Keys, func(key []byte) bool {
		return hmac.Equal([]byte(signature), []byte(sign(key, terms...)))
	})
}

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
	// The first of Keys signs, and a signature by any of them is accepted.
	Keys [][]byte
	Now  func() time.Time
}

// SignedURL returns an address from which anyone can read one key, for at least lifetime.
// The address stays the same for a third of that time, so that clients can use their caches.
func (s Signer) SignedURL(key string, lifetime time.Duration) string {
	step := lifetime / 3
	expires := s.Now().Add(lifetime + step).Truncate(step)
	until := strconv.FormatInt(expires.Unix(), 10)
	query := url.Values{"expires": {until}, "signature": {sign(s.Keys[0], "read", key, until)}}
	return s.URL + "/" + key + "?" + query.Encode()
}

// VerifyURL reports whether query is that of a signed URL for key that has not expired.
func (s Signer) VerifyURL(key string, query url.Values) bool {
	until := query.Get("expires")
	return s.isValid(query.Get("signature"), until, "read", key, until)
}

func sign(key []byte, terms ...string) string {
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%q", terms)
	return hex.EncodeToString(mac.Sum(nil))
}

// isValid reports whether one of the keys made signature over terms, and the Unix time until is still ahead.
func (s Signer) isValid(signature, until string, terms ...string) bool {
	expires, err := strconv.ParseInt(until, 10, 64)
	if err != nil || s.Now().Unix() >= expires {
		return false
	}
	return slices.ContainsFunc(s.Keys, func(key []byte) bool {
		return hmac.Equal([]byte(signature), []byte(sign(key, terms...)))
	})
}

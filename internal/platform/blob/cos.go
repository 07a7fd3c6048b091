package blob

import (
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"
)

// cosSkew is how far COS's clock may be behind ours.
const cosSkew = time.Minute

// cosFields signs a form as Tencent COS documents it. Its other calls take S3's
// signatures, but it does not promise that its forms do.
func cosFields(c Config, key string, maxBytes int, now, expires time.Time) (map[string]string, error) {
	keyTime := fmt.Sprintf("%d;%d", now.Add(-cosSkew).Unix(), expires.Unix())
	policy, err := json.Marshal(map[string]any{
		"expiration": expires.UTC().Format("2006-01-02T15:04:05.000Z"),
		"conditions": []any{
			map[string]string{"q-sign-algorithm": "sha1"},
			map[string]string{"q-ak": c.AccessKey},
			map[string]string{"q-sign-time": keyTime},
			map[string]string{"bucket": c.Bucket},
			[]any{"eq", "$key", key},
			[]any{"content-length-range", 1, maxBytes},
		},
	})
	if err != nil {
		return nil, fmt.Errorf("encode the upload policy: %w", err)
	}
	digest := sha1.Sum(policy)
	signingKey := cosMAC(c.SecretKey, keyTime)
	return map[string]string{
		"key":              key,
		"policy":           base64.StdEncoding.EncodeToString(policy),
		"q-sign-algorithm": "sha1",
		"q-ak":             c.AccessKey,
		"q-key-time":       keyTime,
		"q-signature":      cosMAC(signingKey, hex.EncodeToString(digest[:])),
	}, nil
}

// cosMAC returns hexadecimal text, which is also how COS uses it as the next key.
func cosMAC(key, text string) string {
	mac := hmac.New(sha1.New, []byte(key))
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil))
}

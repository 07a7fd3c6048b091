package wechatpay_test

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"testing"

	"larder/internal/platform/wechatpay"
)

func encodePEM(label string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der})
}

func TestParseKeys(t *testing.T) {
	key := config("").PrivateKey
	private, err := wechatpay.ParsePrivateKey(encodePEM("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key)))
	if err != nil || !private.Equal(key) {
		t.Errorf("PKCS #1 private key: %v", err)
	}
	public, err := wechatpay.ParsePublicKey(encodePEM("RSA PUBLIC KEY", x509.MarshalPKCS1PublicKey(&key.PublicKey)))
	if err != nil || !public.Equal(key.Public()) {
		t.Errorf("PKCS #1 public key: %v", err)
	}

	notRSA := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	for name, text := range map[string][]byte{
		"not PEM":    []byte("key"),
		"public key": []byte(keys.PublicKey),
		"damaged":    encodePEM("PRIVATE KEY", []byte("key")),
		"not RSA":    encodePEM("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(notRSA))),
	} {
		if _, err := wechatpay.ParsePrivateKey(text); err == nil {
			t.Errorf("%s was taken for a private key", name)
		}
	}
}

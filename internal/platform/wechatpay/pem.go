package wechatpay

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
)

// ParsePrivateKey reads the merchant's RSA key (apiclient_key.pem), in PKCS #8
// or PKCS #1 form.
func ParsePrivateKey(text []byte) (*rsa.PrivateKey, error) {
	return parseKey(text, "PRIVATE KEY", x509.ParsePKCS8PrivateKey, x509.ParsePKCS1PrivateKey)
}

// ParsePublicKey reads WeChat Pay's RSA key (pub_key.pem), in PKIX or PKCS #1 form.
func ParsePublicKey(text []byte) (*rsa.PublicKey, error) {
	return parseKey(text, "PUBLIC KEY", x509.ParsePKIXPublicKey, x509.ParsePKCS1PublicKey)
}

// parseKey reads an RSA key from PEM: with pkcs1 if its label starts with "RSA", and otherwise with generic.
func parseKey[K any](
	text []byte, label string, generic func([]byte) (any, error), pkcs1 func([]byte) (*K, error),
) (*K, error) {
	block, _ := pem.Decode(text)
	switch {
	case block == nil:
		return nil, fmt.Errorf("expected a PEM file with a %s", label)
	case block.Type == "RSA "+label:
		return pkcs1(block.Bytes)
	case block.Type != label:
		return nil, fmt.Errorf("expected a %s, found a %s", label, block.Type)
	}
	parsed, err := generic(block.Bytes)
	if err != nil {
		return nil, err
	}
	key, ok := parsed.(*K)
	if !ok {
		return nil, errors.New("not an RSA key")
	}
	return key, nil
}

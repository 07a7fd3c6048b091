package wechatpay

import (
	"context"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// certificateSet holds WeChat Pay's platform certificates by upper-case serial.
type certificateSet map[string]*x509.Certificate

// key is a keyFinder that knows no expired certificate.
func (s certificateSet) key(_ context.Context, serial string) (*rsa.PublicKey, error) {
	cert, ok := s[strings.ToUpper(serial)]
	if !ok {
		return nil, errors.New("unknown serial")
	}
	if time.Now().After(cert.NotAfter) {
		return nil, errors.New("expired")
	}
	key, ok := cert.PublicKey.(*rsa.PublicKey)
	if !ok {
		return nil, errors.New("not an RSA key")
	}
	return key, nil
}

// downloadCertificates fetches the certificates now in force. The response is
// signed by one of the keys that it carries; what keeps that from being
// circular is that they are sealed with the APIv3 key, which a forger lacks.
func (c *Client) downloadCertificates(ctx context.Context) (certificateSet, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()

	header, response, err := c.send(ctx, http.MethodGet, "/v3/certificates", nil, maxResponseBytes)
	if err != nil {
		return nil, err
	}
	var list struct {
		Data []struct {
			Serial      string `json:"serial_no"`
			Certificate sealed `json:"encrypt_certificate"`
		} `json:"data"`
	}
	if err := json.Unmarshal(response, &list); err != nil {
		return nil, fmt.Errorf("decode answer: %w", err)
	}
	set := certificateSet{}
	for _, item := range list.Data {
		cert, err := c.openCertificate(item.Certificate)
		if err != nil {
			return nil, fmt.Errorf("certificate %q: %w", item.Serial, err)
		}
		set[strings.ToUpper(item.Serial)] = cert
	}
	if err := c.verify(ctx, header, response, set.key); err != nil {
		return nil, err
	}
	return set, nil
}

func (c *Client) openCertificate(s sealed) (*x509.Certificate, error) {
	text, err := s.open(c.cfg.APIv3Key)
	if err != nil {
		return nil, err
	}
	block, _ := pem.Decode(text)
	if block == nil {
		return nil, errors.New("not PEM")
	}
	return x509.ParseCertificate(block.Bytes)
}

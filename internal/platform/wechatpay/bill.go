package wechatpay

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	// maxBillBytes is room for about 400,000 rows.
	maxBillBytes    = 128 << 20
	downloadTimeout = time.Minute
)

// BillRow is one payment or refund in the trade bill.
type BillRow struct {
	Refund        bool
	At            time.Time // when it was paid, or when the refund was accepted
	AppID         string
	TradeType     string // JSAPI for a mini-program, MICROPAY for a scanned payment code, and so on
	OutTradeNo    string
	TransactionID string
	OutRefundNo   string // empty for a payment
	RefundID      string // empty for a payment
	AmountFen     int64  // as the merchant asked for it, before vouchers and fees
}

// IsOwn reports whether a row is of a payment that was made in this client's
// mini-program, and not at another till under the same merchant number.
func (c *Client) IsOwn(row BillRow) bool { return row.AppID == c.cfg.AppID && row.TradeType == "JSAPI" }

// TradeBill returns the payments and refunds of the Beijing day that has day's
// year, month and day, whatever day's own zone. A day without trade has no
// rows. Until about ten the next morning the error is ErrBillNotReady, or
// there are no rows whatever the trade was.
//
// A refund is listed once it is accepted, even if it later fails.
func (c *Client) TradeBill(ctx context.Context, day time.Time) ([]BillRow, error) {
	date := day.Format(time.DateOnly)
	text, err := c.downloadBill(ctx, date)
	if errors.Is(err, errNoBill) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("wechatpay: download bill of %s: %w", date, err)
	}
	rows, err := parseBill(string(text))
	if err != nil {
		return nil, fmt.Errorf("wechatpay: read bill of %s: %w", date, err)
	}
	return rows, nil
}

// downloadBill returns the bill's text. The file is unsigned, so it is verified
// by the hash in the signed response that links to it.
func (c *Client) downloadBill(ctx context.Context, date string) ([]byte, error) {
	var link struct {
		Hash string `json:"hash_value"`
		URL  string `json:"download_url"`
	}
	path := "/v3/bill/tradebill?bill_date=" + date + "&bill_type=ALL&tar_type=GZIP"
	if err := c.call(ctx, http.MethodGet, path, nil, &link); err != nil {
		return nil, err
	}
	location, err := url.Parse(link.URL)
	if err != nil || !strings.HasPrefix(location.Path, "/") {
		return nil, fmt.Errorf("%w: the answer has no usable download_url", ErrUnavailable)
	}

	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	// Only the path is taken: signed requests go to the configured host alone.
	_, packed, err := c.send(ctx, http.MethodGet, location.RequestURI(), nil, maxBillBytes)
	if err != nil {
		return nil, err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("unpack: %w", err)
	}
	text, err := readAtMost(unpacker, maxBillBytes)
	if err != nil {
		return nil, fmt.Errorf("unpack: %w", err)
	}
	sum := sha1.Sum(text)
	if got := hex.EncodeToString(sum[:]); !strings.EqualFold(got, link.Hash) {
		return nil, fmt.Errorf("its SHA-1 hash is %s, but WeChat Pay announced %s", got, link.Hash)
	}
	return text, nil
}

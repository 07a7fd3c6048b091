package wechatpay_test

import (
	"compress/gzip"
	"crypto/sha1"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/platform/wechatpay"
)

func describe(rows []wechatpay.BillRow) (lines []string) {
	for _, r := range rows {
		at := r.At.UTC().Format("02 15:04:05")
		lines = append(lines, fmt.Sprintf("%s %s %t %q %d", at, r.OutTradeNo, r.Refund, r.OutRefundNo, r.AmountFen))
	}
	return lines
}

func TestTradeBill(t *testing.T) {
	shop := newMerchant(t)
	ctx := t.Context()
	shop.paid(t, "order1", 1990)
	shop.open(t, "unpaid", 700)
	shop.advance(time.Hour)
	must(shop.Refund(ctx, shop.refund("r1", 523, 1990)))
	shop.advance(11*time.Hour - time.Second/2) // 23:59:59.5 in Beijing
	wantErr(t, "unmatched payment", shop.sim.AddUnmatchedPayment("stray1", 12800), nil)
	shop.advance(time.Second / 2)
	shop.paid(t, "order2", 2000)

	// Already the 25th in Beijing, but it is the date as written that counts.
	day := time.Date(2026, 3, 24, 23, 0, 0, 0, time.UTC)
	_, err := shop.TradeBill(ctx, day)
	wantErr(t, "at midnight", err, wechatpay.ErrBillNotReady)
	shop.advance(10 * time.Hour)

	rows := must(shop.TradeBill(ctx, day))
	want := []string{
		`24 04:00:00 order1 false "" 1990`,
		`24 05:00:00 order1 true "r1" 523`,
		`24 15:59:59 stray1 false "" 12800`,
	}
	if got := describe(rows); !slices.Equal(got, want) {
		t.Fatalf("rows:\n got %q\nwant %q", got, want)
	}
	if p, _ := shop.sim.Payment("order1"); rows[0].TransactionID != p.TransactionID {
		t.Errorf("transaction ID = %q, want %q", rows[0].TransactionID, p.TransactionID)
	}
	if rows, err := shop.TradeBill(ctx, day.AddDate(0, 0, -1)); len(rows) != 0 || err != nil {
		t.Errorf("a day without trade: %v, %v", rows, err)
	}

	shop.sim.SetBillHashWrong(true)
	if _, err := shop.TradeBill(ctx, day); err == nil || !strings.Contains(err.Error(), "SHA-1") {
		t.Errorf("with a wrong hash: %v", err)
	}
	shop.sim.SetBillNotReady(true)
	_, err = shop.TradeBill(ctx, day)
	wantErr(t, "when late", err, wechatpay.ErrBillNotReady)
}

// oddBill has its columns in another order, a voucher, a bare comma and no BOM.
const oddBill = "商户订单号,交易状态,商品名称,应结订单金额,订单金额,申请退款金额,商户退款单号,微信订单号,交易时间,交易类型,公众账号ID\n" +
	"`order1,`SUCCESS,`Ribs, sliced,`14.90,`19.90,`0.00,`0,`42,`2026-03-24 08:00:00,`JSAPI,`wx1\n" +
	"申请退款总金额,订单总金额,总交易单数\n" +
	"`0.00,`19.90,`1"

// fetchBill serves text as a bill, behind a link to a port where nothing listens.
func fetchBill(t *testing.T, text string) ([]wechatpay.BillRow, error) {
	t.Helper()
	const linkFormat = `{"hash_type":"SHA1","hash_value":"%X","download_url":"http://127.0.0.1:0/file?token=1"}`
	link := signed(fmt.Sprintf(linkFormat, sha1.Sum([]byte(text))))
	return scripted(t, func(w http.ResponseWriter, r *http.Request) {
		if r.RequestURI != "/file?token=1" {
			link(w, r)
			return
		}
		packer := gzip.NewWriter(w)
		_, err := packer.Write([]byte(text))
		if err := errors.Join(err, packer.Close()); err != nil {
			t.Error(err)
		}
	}).TradeBill(t.Context(), start)
}

func TestBillIsReadByColumnName(t *testing.T) {
	want := []string{`24 00:00:00 order1 false "" 1990`}
	if got := describe(must(fetchBill(t, oddBill))); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBillInTheEarlyLayoutIsRead(t *testing.T) {
	const early = "交易时间,公众账号ID,商户号,子商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,货币种类," +
		"总金额,企业红包金额,微信退款单号,商户退款单号,退款金额,企业红包退款金额,退款类型,退款状态,商品名称,商户数据包,手续费,费率\n" +
		"`2026-03-24 08:00:00,`wx1,`19,`0,`,`42,`order1,`o1,`JSAPI,`SUCCESS,`CFT,`CNY," +
		"`19.90,`0.0,`0,`0,`0,`0,`,`,`排骨,`,`0.12000,`0.60%\n" +
		"`2026-03-24 09:00:00,`wx1,`19,`0,`,`42,`order1,`o1,`JSAPI,`REFUND,`CFT,`CNY," +
		"`0.00,`0.0,`50,`r1,`5.2,`0,`ORIGINAL,`SUCCESS,`排骨,`,`-0.03000,`0.60%\n" +
		"总交易单数,总交易额,总退款金额,总企业红包退款金额,手续费总金额\n" +
		"`2.0,`19.9,`5.2,`0.0,`0.09"
	want := []string{`24 00:00:00 order1 false "" 1990`, `24 01:00:00 order1 true "r1" 520`}
	if got := describe(must(fetchBill(t, early))); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDamagedBillIsRefused(t *testing.T) {
	for _, tt := range []struct{ old, new, complaint string }{
		{oddBill, "", "no header"},
		{"`19.90,`1", "`19.90,`2", "summary has 2 rows"},
		{"`19.90,`1", "`19.91,`1", "1991 fen paid"},
		{"\n`0.00", "\n`0.01", "1 refunded"},
		{"`19.90,`0.00", "`19.999,`0.00", "two decimal places"},
		{",订单金额,", ",金额,", "订单金额: missing"},
		{"总交易单数", "单数", "总交易单数: missing"},
		{",`42", "", "10 values under 11 columns"},
		{"SUCCESS", "PENDING", "unknown state"},
		{"2026-03-24", "24/3", "交易时间"},
	} {
		_, err := fetchBill(t, strings.Replace(oddBill, tt.old, tt.new, 1))
		if err == nil || !strings.Contains(err.Error(), tt.complaint) {
			t.Errorf("got %v, want a complaint of %q", err, tt.complaint)
		}
	}
}

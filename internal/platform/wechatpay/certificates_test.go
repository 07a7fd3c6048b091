package wechatpay_test

import (
	"strings"
	"sync"
	"testing"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

func wantDownloads(t *testing.T, shop *merchant, want int) {
	t.Helper()
	if got := shop.sim.Calls(wechatsim.EndpointCertificates); got != want {
		t.Fatalf("%d certificate downloads, want %d", got, want)
	}
}

func TestCertificateRotation(t *testing.T) {
	shop := newMerchant(t, withoutPublicKey)
	ctx := t.Context()
	wantErr(t, "first certificate", shop.sim.RotateCertificate(), nil)
	var wg sync.WaitGroup
	for range 10 {
		wg.Go(func() {
			if _, err := shop.Prepay(ctx, shop.order("order1", 1990)); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	wantDownloads(t, shop, 1)

	wantErr(t, "second certificate", shop.sim.RotateCertificate(), nil)
	must(shop.sim.Pay(ctx, shop.sim.OpenPayments()[0].Package))
	_, err := shop.notified()
	wantErr(t, "notification under it", err, nil)
	wantDownloads(t, shop, 2)
}

func TestForgedSerialsCauseOneDownloadAndDoNotHideARotation(t *testing.T) {
	shop := newMerchant(t, withoutPublicKey)
	ctx := t.Context()
	wantErr(t, "first certificate", shop.sim.RotateCertificate(), nil)
	shop.open(t, "order1", 1990)
	for range 20 {
		must(shop.sim.ForgePayment(ctx, "order1", wechatsim.Forgery{UnknownSerial: true}))
	}
	wantDownloads(t, shop, 2)

	wantErr(t, "second certificate", shop.sim.RotateCertificate(), nil)
	_, err := shop.Transaction(ctx, "order1")
	wantErr(t, "answer under it", err, nil)
}

func TestPublicKeyAndCertificateAtOnce(t *testing.T) {
	shop := newMerchant(t)
	wantErr(t, "certificate", shop.sim.RotateCertificate(), nil)
	id := shop.open(t, "order1", 1990)
	wantDownloads(t, shop, 0)

	must(shop.sim.Pay(t.Context(), id))
	_, err := shop.notified()
	wantErr(t, "notification", err, nil)
	wantDownloads(t, shop, 1)
}

func TestCertificateDownloadIsVerified(t *testing.T) {
	badlySigned := newMerchant(t, withoutPublicKey)
	badlySigned.sim.SendProbeSignatures(wechatsim.EndpointCertificates)
	wrongKey := newMerchant(t, withoutPublicKey, func(cfg *wechatpay.Config) { cfg.APIv3Key = strings.Repeat("x", 32) })

	for _, shop := range []*merchant{badlySigned, wrongKey} {
		wantErr(t, "certificate", shop.sim.RotateCertificate(), nil)
		_, err := shop.Prepay(t.Context(), shop.order("order1", 1990))
		wantErr(t, "prepay", err, wechatpay.ErrUnavailable)
	}
}

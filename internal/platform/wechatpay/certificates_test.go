package wechatpay_test

import (
	"strings"
	"sync"
	"testing"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

func wantDownloads(t *testing.T, m *merchant, want int) {
	t.Helper()
	if got := m.sim.Calls(wechatsim.EndpointCertificates); got != want {
		t.Fatalf("%d certificate downloads, want %d", got, want)
	}
}

func TestCertificateRotation(t *testing.T) {
	m, ctx := newMerchant(t, withoutPublicKey), t.Context()
	wantErr(t, "first certificate", m.sim.RotateCertificate(), nil)
	var wg sync.WaitGroup
	for range 10 {
		wg.Go(func() {
			if _, err := m.Prepay(ctx, m.order("order1", 1990)); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	wantDownloads(t, m, 1)

	wantErr(t, "second certificate", m.sim.RotateCertificate(), nil)
	must(m.sim.Pay(ctx, m.sim.OpenPayments()[0].Package))
	_, err := m.notified()
	wantErr(t, "notification under it", err, nil)
	wantDownloads(t, m, 2)
}

func TestForgedSerialsCauseOneDownloadAndDoNotHideARotation(t *testing.T) {
	m, ctx := newMerchant(t, withoutPublicKey), t.Context()
	wantErr(t, "first certificate", m.sim.RotateCertificate(), nil)
	m.open(t, "order1", 1990)
	for range 20 {
		must(m.sim.ForgePayment(ctx, "order1", wechatsim.Forgery{UnknownSerial: true}))
	}
	wantDownloads(t, m, 2)

	wantErr(t, "second certificate", m.sim.RotateCertificate(), nil)
	_, err := m.Transaction(ctx, "order1")
	wantErr(t, "answer under it", err, nil)
}

func TestPublicKeyAndCertificateAtOnce(t *testing.T) {
	m := newMerchant(t)
	wantErr(t, "certificate", m.sim.RotateCertificate(), nil)
	id := m.open(t, "order1", 1990)
	wantDownloads(t, m, 0)

	must(m.sim.Pay(t.Context(), id))
	_, err := m.notified()
	wantErr(t, "notification", err, nil)
	wantDownloads(t, m, 1)
}

func TestCertificateDownloadIsVerified(t *testing.T) {
	badlySigned := newMerchant(t, withoutPublicKey)
	badlySigned.sim.SendProbeSignatures(wechatsim.EndpointCertificates)
	wrongKey := newMerchant(t, withoutPublicKey, func(cfg *wechatpay.Config) { cfg.APIv3Key = strings.Repeat("x", 32) })

	for _, m := range []*merchant{badlySigned, wrongKey} {
		wantErr(t, "certificate", m.sim.RotateCertificate(), nil)
		_, err := m.Prepay(t.Context(), m.order("order1", 1990))
		wantErr(t, "prepay", err, wechatpay.ErrUnavailable)
	}
}

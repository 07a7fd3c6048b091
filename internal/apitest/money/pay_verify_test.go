package money_test

import (
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestPlatformCertificatesAreFollowedThroughARotation(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_PAY_PUBLIC_KEY_ID": "", "LARDER_PAY_PUBLIC_KEY_FILE": ""})
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	shop.Must(shop.WeChat.RotateCertificate())
	buyer.Order(belly.Times(1)).Pay().WantStatus("PAID")
	shop.WantCalls(wechatsim.EndpointCertificates, 1)

	// The first that the shop sees of the new certificate is a notification.
	order := buyer.Order(belly.Times(1))
	sheet := order.StartPayment()
	shop.Must(shop.WeChat.RotateCertificate())
	_, err := shop.WeChat.Pay(t.Context(), sheet)
	shop.Must(err)
	order.WantStatus("PAID").Cancel().WantRefunds("2580 SUCCEEDED")
	shop.WantCalls(wechatsim.EndpointCertificates, 2)
}

func TestAShopWithAPublicKeyAlsoTakesCertificatesDuringAMigration(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	buyer.Order(belly.Times(1)).Pay().WantStatus("PAID")
	shop.WantCalls(wechatsim.EndpointCertificates, 0)

	shop.Must(shop.WeChat.RotateCertificate())
	buyer.Order(belly.Times(1)).Pay().WantStatus("PAID")
	shop.WantCalls(wechatsim.EndpointCertificates, 1)
}

func TestAResponseWithAWrongSignatureIsNotBelieved(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	order.PayWithoutNotification(order.StartPayment())

	end := shop.WeChat.SendProbeSignatures()
	shop.AdvanceAndWork(time.Minute)
	order.WantStatus("CREATED")
	end()
	shop.AdvanceAndWork(time.Minute)
	order.WantStatus("PAID")
}

package server_test

import (
	"net/http"
	"testing"

	"larder/internal/dev/shoptest"
)

func wantNotWritable(t *testing.T, shop *shoptest.Shop) {
	t.Helper()
	if status := shop.Download(shop.URL + "/readyz").Status; status != http.StatusServiceUnavailable {
		t.Errorf("/readyz answers %d", status)
	}
	metrics := shop.Metrics()
	writable, exported := metrics["larder_database_writable"]
	if !exported || writable != 0 || metrics["larder_database_up"] != 1 {
		t.Errorf("writable: %v (exported: %v); up: %v", writable, exported, metrics["larder_database_up"])
	}
}

func isReady(shop *shoptest.Shop) bool {
	return shop.Download(shop.URL+"/readyz").Status == http.StatusOK
}

func TestAServerIsNotReadyWhileOrdersFindTheDiskFull(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, belly := shop.Customer(), shop.Product(2580, 5)
	if !isReady(shop) {
		t.Fatal("a healthy server is not ready")
	}
	shop.Exec(`CREATE FUNCTION has_room() RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'`)
	shop.Exec("ALTER TABLE orders ADD CONSTRAINT room CHECK (has_room()) NOT VALID")

	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("UNAVAILABLE")
	wantNotWritable(t, shop)
}

func TestAServerFindsOutByItselfThatTheDatabaseIsReadOnlyAndWhenThatEnds(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, belly := shop.Customer(), shop.Product(2580, 5)
	operator, err := shop.App.Pool.Acquire(t.Context())
	shop.Must(err)
	defer operator.Release()
	setReadOnly := func(value string) {
		database := operator.Conn().Config().Database
		_, err := operator.Exec(t.Context(), "ALTER DATABASE "+database+" SET default_transaction_read_only = "+value)
		shop.Must(err)
	}

	setReadOnly("on")
	shop.App.Pool.Reset() // the setting holds for new connections
	shop.WaitUntil("a trial write is refused", func() bool { return !isReady(shop) })
	wantNotWritable(t, shop)
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("UNAVAILABLE")
	shop.Anyone.Query("products { totalCount }").Has("totalCount", 1)

	setReadOnly("off")
	shop.WaitUntil("the server is ready", func() bool { return isReady(shop) })
	shop.WaitUntil("an order is taken", func() bool { return buyer.TryPlace(buyer.Basket(belly.Times(1))).Code() == "" })
}

func TestFreeSpaceIsReportedForTheStorageFolder(t *testing.T) {
	t.Parallel()
	metrics := shoptest.New(t).Metrics()
	free := metrics[`larder_disk_free_bytes{disk="storage"}`]
	size := metrics[`larder_disk_size_bytes{disk="storage"}`]
	if free <= 0 || free > size {
		t.Errorf("%v of %v bytes are free", free, size)
	}
}

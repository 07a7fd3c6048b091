package catalog_test

import (
	"net/http"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestAProductsPicturesKeepTheirOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, editor := shop.Product(2580, 0), shop.Staff("CATALOG")
	first, second := shop.Owner.Upload("PRODUCT"), editor.Upload("PRODUCT")
	set := func(ids ...string) shoptest.Response {
		return editor.Mutate("productImagesSet(id: ?, imageIds: ?) { product { images { id url } } }", belly.ID, ids)
	}
	seen := func() shoptest.Response { return shop.Anyone.Query("product(id: ?) { images { id url } }", belly.ID) }

	seen().Has("images.#", 0)
	set(first, second).Has("product.images.#.id", []string{first, second})
	urls := set(second, first).OK().Get("product.images.#.url").Array()
	set(first, shop.Owner.Upload("CERTIFICATE")).Refused("NOT_FOUND", "imageIds.1")
	seen().Has("images.#.id", []string{second, first})

	set(first).OK()
	shop.Owner.Query(`auditLog(action: "productImagesSet") { nodes { before after } }`).Has(
		"nodes.0.before.@fromstr", []string{second, first}, "nodes.0.after.@fromstr", []string{first})
	shop.AdvanceAndWork(25 * time.Hour)
	dropped := shop.Download(urls[0].Str).Status
	kept := shop.Download(urls[1].Str).Status
	if dropped != http.StatusNotFound || kept != http.StatusOK {
		t.Errorf("the dropped picture gives %d, and the kept one %d", dropped, kept)
	}
}

func TestAnAvatarIsSetReplacedAndRemoved(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	customer := shop.Customer()
	set := func(id any) shoptest.Response {
		return customer.Mutate("avatarSet(imageId: ?) { customer { avatar { id } } }", id)
	}

	uploads := []string{customer.Upload("AVATAR"), customer.Upload("AVATAR"), customer.Upload("AVATAR")}
	codes := shoptest.Concurrently(len(uploads), func(i int) shoptest.Response { return set(uploads[i]) })
	if codes[""] != len(uploads) {
		t.Errorf("set at once: %v", codes)
	}
	set(uploads[0]).Has("customer.avatar.id", uploads[0])
	set(shop.Customer().Upload("AVATAR")).Refused("NOT_FOUND", "imageId")
	set(customer.Upload("AFTER_SALE")).Refused("INVALID", "imageId")
	customer.Query("me { avatar { id } }").Has("avatar.id", uploads[0])
	set(nil).Has("customer.avatar", nil)
}

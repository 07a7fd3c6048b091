package catalog_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/gif"
	"image/jpeg"
	"io/fs"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/dev/shoptest"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/asset"
)

const day = 24 * time.Hour

var pdf = []byte("%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n")

// countStored returns how many files the shop's folder holds, besides its backups.
func countStored(s *shoptest.Shop) (n int) {
	s.Must(filepath.WalkDir(s.App.Settings.Storage.Dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "backups" {
			return fs.SkipDir
		}
		if !entry.IsDir() {
			n++
		}
		return nil
	}))
	return n
}

func wantStored(t *testing.T, s *shoptest.Shop, want int) {
	t.Helper()
	if got := countStored(s); got != want {
		t.Errorf("storage holds %d files, want %d", got, want)
	}
}

func wantStatus(t *testing.T, what string, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("%s: status %d, want %d", what, got, want)
	}
}

// resized returns a PNG whose header claims another size.
func resized(png []byte, width, height uint32) []byte {
	png = slices.Clone(png)
	binary.BigEndian.PutUint32(png[16:], width)
	binary.BigEndian.PutUint32(png[20:], height)
	binary.BigEndian.PutUint32(png[29:], crc32.ChecksumIEEE(png[12:29]))
	return png
}

func TestAConfirmedFileIsServedAndCannotBeReplaced(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	form, picture := s.Owner.Form("PRODUCT"), s.Picture()
	form.Confirm().Refused("WRONG_STATE", "id")

	wantStatus(t, "upload", form.Post(picture), http.StatusNoContent)
	url := form.Confirm().Has(
		"asset.id", form.ID,
		"asset.contentType", "image/png",
		"asset.bytes", len(picture),
		"asset.width", 16,
		"asset.height", 12,
	).Text("asset.url")
	wantStatus(t, "second upload", form.Post([]byte("<script>alert(1)</script>")), http.StatusNoContent)
	form.Confirm().Has("asset.url", url)

	got := s.Download(url)
	isPNG := got.Header.Get("Content-Type") == "image/png" && got.Header.Get("X-Content-Type-Options") == "nosniff"
	if !bytes.Equal(got.Content, picture) || !isPNG {
		t.Errorf("served %q with %v", got.Content, got.Header)
	}
	wantStatus(t, "the unchecked upload", s.Download(s.URL+"/files/"+form.Fields["key"]).Status, http.StatusNotFound)
	s.AdvanceAndWork(time.Hour)
	wantStored(t, s, 1)
}

func TestConfirmGoesByTheBytes(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	var photo, animation bytes.Buffer
	s.Must(jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 3, 2)), nil))
	s.Must(gif.Encode(&animation, image.NewGray(image.Rect(0, 0, 3, 2)), nil))
	webp := []byte("RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x02\x40\x00\x00\x00")

	s.Owner.TryUpload("PRODUCT", photo.Bytes()).Has("asset.contentType", "image/jpeg", "asset.width", 3)
	s.Owner.TryUpload("PRODUCT", webp).Has("asset.contentType", "image/webp", "asset.width", 3, "asset.height", 2)
	s.Owner.TryUpload("PRODUCT", resized(s.Picture(), 8000, 8000)).OK()
	s.Owner.TryUpload("CERTIFICATE", pdf).Has("asset.contentType", "application/pdf", "asset.width", nil)

	form := s.Owner.Form("PRODUCT")
	for _, content := range [][]byte{
		{},
		pdf, animation.Bytes(), []byte("<html><script>"), []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`),
		[]byte("\x89PNG\r\n\x1a\n<html>"), resized(s.Picture(), 8001, 8000),
	} {
		form.Post(content)
		form.Confirm().Refused("INVALID", "id")
	}
	s.Owner.TryUpload("CERTIFICATE", pdf[:20]).Refused("INVALID", "id")

	// Storage that lets a larger file through changes nothing.
	s.Must(s.App.Files.Put(t.Context(), form.Fields["key"], "", append(s.Picture(), make([]byte, 5<<20)...)))
	form.Confirm().Refused("INVALID", "id")
	form.Post(s.Picture())
	form.Confirm().OK()
}

func TestAFormWorksOnlyAsItWasSigned(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	customer := s.Customer()
	form, other := customer.Form("AVATAR"), customer.Form("AVATAR")
	for name, value := range map[string]string{
		"key":       other.Fields["key"],
		"maxBytes":  "9999999",
		"expires":   "9999999999",
		"signature": "",
	} {
		altered := form
		altered.Fields = maps.Clone(form.Fields)
		altered.Fields[name] = value
		wantStatus(t, "another "+name, altered.Post(s.Picture()), http.StatusForbidden)
	}
	wantStatus(t, "too large", form.Post(make([]byte, 2<<20+1)), http.StatusRequestEntityTooLarge)
	wantStored(t, s, 0)

	wantStatus(t, "the largest", form.Post(append(s.Picture(), make([]byte, 2<<20)...)[:2<<20]), http.StatusNoContent)
	other.Post(s.Picture())
	s.Advance(15 * time.Minute)
	wantStatus(t, "expired", form.Post(s.Picture()), http.StatusForbidden)
	s.Customer().Mutate("uploadConfirm(id: ?)", form.ID).Refused("NOT_FOUND", "id")
	form.Confirm().Has("asset.width", 16)
	s.Customer().Mutate("uploadConfirm(id: ?)", form.ID).Refused("NOT_FOUND", "id")
	s.Advance(45 * time.Minute)
	other.Confirm().Refused("NOT_FOUND", "id")
}

func TestEachPurposeHasItsUploadersAndReaders(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	people := map[string]*shoptest.Client{
		"customer":   s.Customer().Client,
		"rider":      s.Rider(),
		"editor":     s.Staff("CATALOG"),
		"storeman":   s.Staff("INVENTORY"),
		"dispatcher": s.Staff("DELIVERY"),
	}
	for purpose, want := range map[enum]struct {
		uploaders string
		public    bool
	}{
		"PRODUCT":     {"editor", true},
		"CERTIFICATE": {"storeman", true},
		"AVATAR":      {"customer", false},
		"REVIEW":      {"customer", false},
		"AFTER_SALE":  {"customer", false},
		"DELIVERY":    {"rider dispatcher", false},
	} {
		for name, person := range people {
			if !strings.Contains(want.uploaders, name) {
				person.Mutate("uploadStart(purpose: ?)", purpose).Refused("INVALID", "purpose")
				continue
			}
			url := person.TryUpload(purpose, s.Picture()).OK().Text("asset.url")
			wantStatus(t, url, s.Download(url).Status, http.StatusOK)
			bare, _, _ := strings.Cut(url, "?")
			isPublic := s.Download(bare).Status == http.StatusOK
			if isPublic != want.public {
				t.Errorf("%s: want public %v", bare, want.public)
			}
		}
	}
}

func TestAPrivateAddressOpensOneFileForAShortTime(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t, shoptest.Settings{"LARDER_CDN_URL": "https://cdn.example"})
	customer := s.Customer()
	publicURL := s.Owner.TryUpload("PRODUCT", s.Picture()).Text("asset.url")
	if !strings.HasPrefix(publicURL, "https://cdn.example/products/") {
		t.Errorf("a public file is at %s", publicURL)
	}
	url := customer.TryUpload("AFTER_SALE", s.Picture()).Text("asset.url")
	path, signature, _ := strings.Cut(url, "?")
	other, _, _ := strings.Cut(customer.TryUpload("AFTER_SALE", s.Picture()).Text("asset.url"), "?")

	wantStatus(t, "another file", s.Download(other+"?"+signature).Status, http.StatusForbidden)
	extended := strings.Replace(url, "expires=", "expires=9", 1)
	wantStatus(t, "a later expiry", s.Download(extended).Status, http.StatusForbidden)
	throughPublic := strings.Replace(path, "/files/", "/files/products/%2e%2e%2f", 1)
	wantStatus(t, "through a public folder", s.Download(throughPublic).Status, http.StatusNotFound)
	s.Advance(15 * time.Minute)
	got := s.Download(url)
	if got.Status != http.StatusOK || !strings.HasPrefix(got.Header.Get("Cache-Control"), "private") {
		t.Errorf("after 15 minutes: %d, %v", got.Status, got.Header)
	}
	s.Advance(5 * time.Minute)
	wantStatus(t, "expired", s.Download(url).Status, http.StatusForbidden)
}

func TestConfirmingAtOnceMakesOneAsset(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	form := s.Owner.Form("PRODUCT")
	form.Post(s.Picture())

	urls := make([]string, 8)
	shoptest.Concurrently(len(urls), func(i int) shoptest.Response {
		confirmed := form.Confirm()
		urls[i] = confirmed.Text("asset.url")
		return confirmed
	})

	s.AdvanceAndWork(time.Hour)
	urls = slices.Compact(urls)
	if len(urls) != 1 || s.Download(urls[0]).Status != http.StatusOK {
		t.Errorf("the asset is at %q", urls)
	}
	wantStored(t, s, 1)
}

func TestACustomerCannotHoardUnusedFiles(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	customer := s.Customer()
	customer.Upload("REVIEW")
	s.AdvanceAndWork(time.Hour)
	for range 99 {
		customer.Form("AVATAR")
	}
	customer.Mutate("uploadStart(purpose: AVATAR)").Refused("LIMIT_REACHED")
	s.AdvanceAndWork(time.Hour)
	customer.Form("REVIEW")
}

func actor(c *shoptest.Client, role shop.Role, can ...db.Permission) shop.Actor {
	return shop.Actor{ID: uuid.MustParse(c.ID), Role: role, Permissions: can}
}

func attach(
	t *testing.T, s *shoptest.Shop, by shop.Actor, purpose db.AssetPurpose, subject uuid.UUID, ids ...string,
) error {
	t.Helper()
	return s.App.InTx(t.Context(), by, func(tx *shop.Tx) error {
		return shop.RefusalsAt(asset.Attach(t.Context(), tx, purpose, subject, rows.Map(ids, uuid.MustParse)), "ids")
	})
}

func TestAttachNamesTheIDAtFault(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	customer, rider, storeman := s.Customer(), s.Rider(), s.Staff("INVENTORY")
	buyer, carrier := actor(customer.Client, shop.Customer), actor(rider, shop.Rider)
	photo, proof, certificate := customer.Upload("REVIEW"), rider.Upload("DELIVERY"), s.Owner.Upload("CERTIFICATE")

	delivered := shop.NewID()
	s.Must(attach(t, s, carrier, db.AssetPurposeDelivery, delivered, proof))
	s.Must(attach(t, s, actor(s.Owner, shop.Staff), db.AssetPurposeDelivery, delivered, proof))
	for range 2 {
		permitted := actor(storeman, shop.Staff, db.PermissionInventory)
		s.Must(attach(t, s, permitted, db.AssetPurposeCertificate, shop.NewID(), certificate))
	}

	unconfirmed := customer.Form("REVIEW").ID
	anothers := s.Customer().Upload("REVIEW")
	unpermitted := actor(storeman, shop.Staff)
	for name, c := range map[string]struct {
		by      shop.Actor
		purpose db.AssetPurpose
		ids     []string
		want    string
	}{
		"unconfirmed":           {buyer, db.AssetPurposeReview, []string{photo, unconfirmed}, "NOT_FOUND ids.1"},
		"another's":             {buyer, db.AssetPurposeReview, []string{anothers}, "NOT_FOUND ids.0"},
		"another purpose":       {buyer, db.AssetPurposeAvatar, []string{photo}, "INVALID ids.0"},
		"twice":                 {buyer, db.AssetPurposeReview, []string{photo, photo}, "INVALID ids.1"},
		"too many":              {buyer, db.AssetPurposeReview, slices.Repeat([]string{photo}, 10), "INVALID ids"},
		"without permission":    {unpermitted, db.AssetPurposeCertificate, []string{certificate}, "NOT_FOUND ids.0"},
		"another order's proof": {carrier, db.AssetPurposeDelivery, []string{proof}, "TAKEN ids.0"},
	} {
		err := attach(t, s, c.by, c.purpose, shop.NewID(), c.ids...)
		if r := shop.RefusalsIn(err); len(r) != 1 || string(r[0].Code)+" "+strings.Join(r[0].Field, ".") != c.want {
			t.Errorf("%s: %v, want %s", name, err, c.want)
		}
	}
}

func TestFilesThatNothingUsesAreRemoved(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	first, second, shared := shop.NewID(), shop.NewID(), s.Owner.Upload("CERTIFICATE")
	s.Must(attach(t, s, shop.System, db.AssetPurposeCertificate, first, shared))
	s.Must(attach(t, s, shop.System, db.AssetPurposeCertificate, second, shared))
	s.Owner.Form("CERTIFICATE").Post(pdf)
	unused := s.Owner.Upload("CERTIFICATE")

	s.AdvanceAndWork(day - time.Hour)
	wantStored(t, s, 2)
	s.Must(attach(t, s, shop.System, db.AssetPurposeCertificate, first))
	s.AdvanceAndWork(2 * day)
	wantStored(t, s, 1)
	if attach(t, s, shop.System, db.AssetPurposeCertificate, first, unused) == nil {
		t.Error("a removed file was attached")
	}

	s.Must(attach(t, s, shop.System, db.AssetPurposeCertificate, second))
	s.AdvanceAndWork(day - time.Hour)
	wantStored(t, s, 1)
	s.AdvanceAndWork(time.Hour)
	wantStored(t, s, 0)
	if n := s.Count("SELECT (SELECT count(*) FROM assets) + (SELECT count(*) FROM asset_uploads)"); n != 0 {
		t.Errorf("%d rows are left", n)
	}
}

func TestErasingACustomerRemovesAllTheirFiles(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	leaver := s.Customer()
	by := actor(leaver.Client, shop.Customer)
	avatar := leaver.TryUpload("AVATAR", s.Picture())
	s.Must(attach(t, s, by, db.AssetPurposeAvatar, by.ID, avatar.Text("asset.id")))
	leaver.Upload("AFTER_SALE")
	form := leaver.Form("REVIEW")
	s.Customer().Upload("AVATAR")

	s.Must(s.App.InTx(t.Context(), by, func(tx *shop.Tx) error { return asset.EraseByUploader(t.Context(), tx, by.ID) }))
	s.Work()

	wantStatus(t, "the avatar", s.Download(avatar.Text("asset.url")).Status, http.StatusNotFound)
	form.Post(s.Picture())
	form.Confirm().Refused("NOT_FOUND")
	s.AdvanceAndWork(time.Hour)
	wantStored(t, s, 1)
}

package server

import (
	"slices"
	"testing"

	"larder/internal/app"
	"larder/internal/platform/blob"
	"larder/web"
)

func TestFileOriginsNameTheBucketAndTheCDN(t *testing.T) {
	storage, err := blob.ParseURL("s3://key:secret@s3.example.com/meat?region=north&style=virtual")
	if err != nil {
		t.Fatal(err)
	}
	var a app.App
	a.Files, err = blob.NewBucket(storage)
	if err != nil {
		t.Fatal(err)
	}
	a.Settings.PublicURL = "https://shop.example.com"
	a.Settings.CDNURL = "https://cdn.example.com:8443/files"

	want := web.FileOrigins{"https://shop.example.com", "https://cdn.example.com:8443", "https://meat.s3.example.com"}
	if got := fileOrigins(&a); !slices.Equal(got, want) {
		t.Errorf("origins = %q, want %q", got, want)
	}
}

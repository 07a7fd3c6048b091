package blob

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const cosURL = "s3://AKIDexample:example%2Fsecret@cos.ap-shanghai.myqcloud.com/larder-1250000000"

func parse(t *testing.T, text string) Config {
	t.Helper()
	c, err := ParseURL(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return c
}

func TestBadURLsAreRefused(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"", "/srv/files", "file://srv/files", "file:files", "file:///srv?x", "file:///srv#x",
		"https://k:s@s3.example/bucket", "s3://s3.example/bucket", "s3://k@s3.example/bucket", "s3://k:s@/bucket",
		"s3://k:s@s3.example", "s3://k:s@s3.example/bucket/folder",
		"s3://k:s@s3.example/bucket?regoin=x", "s3://k:s@s3.example/bucket?style=dns",
		"s3://k:s@s3.example/bucket?timeout=5", "s3://k:s@s3.example/bucket?timeout=0s",
	} {
		if c, err := ParseURL(text); err == nil {
			t.Errorf("ParseURL(%q) = %+v", text, c)
		}
	}
}

// Signing makes no call, so these hosts are never reached.
func TestWhereABucketIsAddressed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]struct{ root, region, signature string }{
		"s3://k:s@127.0.0.1:9000/meat":           {"http://127.0.0.1:9000/meat/", "us-east-1", "x-amz-signature"},
		"s3://k:s@s3.example/meat/?region=north": {"https://s3.example/meat/", "north", "x-amz-signature"},
		"s3://k:s@s3.example/meat?style=virtual": {"https://meat.s3.example/", "us-east-1", "x-amz-signature"},

		cosURL: {"https://larder-1250000000.cos.ap-shanghai.myqcloud.com/", "ap-shanghai", "q-signature"},
	} {
		bucket, err := NewBucket(parse(t, text))
		if err != nil {
			t.Fatal(err)
		}
		form, err := bucket.Form(t.Context(), "incoming/1", 100, time.Now().Add(time.Minute))
		if err != nil || form.URL != want.root || form.Fields[want.signature] == "" {
			t.Errorf("%s: form %+v, %v", text, form, err)
		}
		signed := bucket.SignedURL("delivery/a.png", time.Minute)
		hasRegion := strings.Contains(signed, url.QueryEscape("/"+want.region+"/"))
		if !strings.HasPrefix(signed, want.root+"delivery/a.png?") || !hasRegion {
			t.Errorf("%s: signed URL %s", text, signed)
		}
	}
}

// The signature was computed apart from this code, with Python's hmac and hashlib:
//
//	key = hmac.new(secret, key_time, "sha1").hexdigest().encode()
//	hmac.new(key, hashlib.sha1(policy).hexdigest().encode(), "sha1").hexdigest()
func TestCOSFormSignature(t *testing.T) {
	t.Parallel()
	const policy = `{"conditions":[{"q-sign-algorithm":"sha1"},{"q-ak":"AKIDexample"},` +
		`{"q-sign-time":"1773104340;1773105300"},{"bucket":"larder-1250000000"},["eq","$key","incoming/1"],` +
		`["content-length-range",1,2048]],"expiration":"2026-03-10T01:15:00.000Z"}`
	now := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.FixedZone("", 8*60*60))

	got, err := cosFields(parse(t, cosURL), "incoming/1", 2048, now, now.Add(15*time.Minute))

	want := map[string]string{
		"key": "incoming/1", "policy": base64.StdEncoding.EncodeToString([]byte(policy)),
		"q-sign-algorithm": "sha1", "q-ak": "AKIDexample", "q-key-time": "1773104340;1773105300",
		"q-signature": "f8c9c6ee998ff493167c503298d2a7b43cccc909",
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("error %v, fields (-want +got):\n%s", err, diff)
	}
}

func TestAFolderRefusesKeysOutsideIt(t *testing.T) {
	t.Parallel()
	folder := &Folder{Dir: t.TempDir() + "/files"}
	for _, key := range []string{"../outside", "a/../../outside", folder.Dir + "/absolute", ""} {
		if err := folder.Put(t.Context(), key, "", []byte("x")); err == nil {
			t.Errorf("wrote %q", key)
		}
	}
}

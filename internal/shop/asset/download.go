package asset

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"regexp"

	"larder/db"
	"larder/internal/platform/blob"
	"larder/internal/shop"
)

// URL returns where a file can be read. That of a private file works for anyone
// who has it, for a short time: give it only to those who may see the subject.
func (s *Service) URL(a db.Asset) string {
	public := IsPublic(a.Purpose)
	// A bucket or a CDN would hand out an unchecked file as it is. The shop's own server cleans it first.
	unchecked := a.Metadata == db.AssetMetadataUnchecked
	switch {
	case unchecked && public:
		return s.server.URL + "/" + a.Key
	case unchecked:
		return s.server.SignedURL(a.Key, signedURLTTL)
	case !public:
		return s.store.SignedURL(a.Key, signedURLTTL)
	case a.Metadata == db.AssetMetadataRemoved:
		return s.publicURL + "/" + a.Key + "?cleaned" // caches may hold the old file under the bare address
	}
	return s.publicURL + "/" + a.Key
}

// IsPublic reports whether anyone may read the files of a purpose.
func IsPublic(purpose db.AssetPurpose) bool { return purposes[purpose].public }

var keyPattern = regexp.MustCompile(`^([a-z-]+)/[a-z0-9]+\.[a-z]+$`)

// Open returns the file at an address on the shop's own server, given as its key and its query.
// The error is [blob.ErrNotFound] if there is none, and [blob.ErrDenied] if a private one is not signed for.
func (s *Service) Open(ctx context.Context, key string, query url.Values) (db.Asset, io.ReadSeekCloser, error) {
	rule, found := rulesOf(key)
	if !found {
		return db.Asset{}, nil, blob.ErrNotFound
	}
	if !rule.public && !s.server.VerifyURL(key, query) {
		return db.Asset{}, nil, blob.ErrDenied
	}
	a, err := s.findClean(ctx, key)
	if err != nil {
		return a, nil, shop.IfMissing(err, blob.ErrNotFound)
	}
	file, err := s.store.Open(ctx, a.Key)
	if err != nil {
		return a, nil, fmt.Errorf("open %s: %w", a.Key, err)
	}
	return a, file, nil
}

// rulesOf returns the rules for a key, if an asset can have it.
func rulesOf(key string) (_ rules, found bool) {
	parts := keyPattern.FindStringSubmatch(CurrentKey(key))
	if parts == nil {
		return rules{}, false
	}
	for _, r := range purposes {
		if r.folder == parts[1] {
			return r, true
		}
	}
	return rules{}, false
}

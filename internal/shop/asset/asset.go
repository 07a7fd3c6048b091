// Package asset keeps the shop's files: pictures, certificates and evidence.
//
// It owns asset_uploads, assets and asset_links. A client uploads straight to
// storage, under a key that is never served. Confirming checks those bytes and
// stores them under a new key, which no form can write: so a file never changes.
//
// Each key is entered in the outbox for removal before anything can be written
// to it, and is spared only if an asset has it by then. No crash strands a file.
package asset

import (
	"regexp"
	"time"

	"larder/db"
	"larder/internal/platform/blob"
	"larder/internal/shop"
)

const (
	// linkLife is how long the address of a private file works.
	linkLife = 15 * time.Minute
	// keepLoose is how long a file outlives being attached to nothing.
	keepLoose = 24 * time.Hour

	// MaxBytes is the size of the largest file of any purpose.
	MaxBytes = 10 << 20
)

// rules are what one purpose allows.
type rules struct {
	folder string
	// public files have an address that anyone can read, for good.
	public bool

	// Who uploads such files: people with the role, and staff with the permission.
	role shop.Role
	can  db.Permission
	// shared files are the shop's, and any who could have uploaded one may attach it.
	shared bool
	// once says that a file is attached to one subject only.
	once bool

	pdf                bool
	maxBytes, maxFiles int
}

var purposes = map[db.AssetPurpose]rules{
	db.AssetPurposeProduct:     {folder: "products", public: true, can: db.PermissionCatalog, shared: true, maxBytes: 5 << 20, maxFiles: 9},
	db.AssetPurposeCertificate: {folder: "quarantine", public: true, can: db.PermissionInventory, shared: true, pdf: true, maxBytes: MaxBytes, maxFiles: 9},
	db.AssetPurposeAvatar:      {folder: "avatars", public: true, role: shop.Customer, maxBytes: 2 << 20, maxFiles: 1},
	db.AssetPurposeReview:      {folder: "reviews", role: shop.Customer, maxBytes: MaxBytes, maxFiles: 9},
	db.AssetPurposeAfterSale:   {folder: "after-sales", role: shop.Customer, maxBytes: MaxBytes, maxFiles: 9},
	db.AssetPurposeDelivery:    {folder: "delivery", role: shop.Rider, can: db.PermissionDelivery, once: true, maxBytes: MaxBytes, maxFiles: 9},
}

// admits reports whether the actor may upload such a file.
func (r rules) admits(by shop.Actor) bool {
	return by.IsSystem() || r.role != "" && by.Role == r.role || by.Can(r.can)
}

// A Service takes files in, and says where they can be read.
type Service struct {
	env       *shop.Env
	store     blob.Store
	publicURL string
	// checking bounds how many files are in memory at once.
	checking chan struct{}
}

// New returns the service. The keys of public files are read below publicURL.
func New(env *shop.Env, store blob.Store, publicURL string) *Service {
	return &Service{env: env, store: store, publicURL: publicURL, checking: make(chan struct{}, 8)}
}

// URL returns where a file can be read. That of a private file works for anyone
// who has it, for a short time: give it only to those who may see the subject.
func (s *Service) URL(a db.Asset) string {
	if purposes[a.Purpose].public {
		return s.publicURL + "/" + a.Key
	}
	return s.store.SignedURL(a.Key, linkLife)
}

var keyPattern = regexp.MustCompile(`^([a-z-]+)/[a-z0-9]+\.([a-z]+)$`)

// Describe returns what its key says of a file. The content type is empty if no asset can have the key.
func Describe(key string) (contentType string, public bool) {
	if parts := keyPattern.FindStringSubmatch(key); parts != nil {
		for _, r := range purposes {
			if r.folder == parts[1] {
				return contentTypes[parts[2]], r.public
			}
		}
	}
	return "", false
}

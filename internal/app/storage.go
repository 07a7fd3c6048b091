package app

import (
	"cmp"
	"fmt"

	"larder/internal/platform/blob"
	"larder/internal/shop/asset"
)

// FilesPath is where the server takes the forms of a local folder, and below which it serves files.
const FilesPath = "/files"

func (a *App) openStorage() (err error) {
	storage, here := a.Settings.Storage, a.Settings.PublicURL+FilesPath
	if storage.Dir != "" {
		a.Files = &blob.Folder{Dir: storage.Dir, URL: here, SigningKeys: a.Keys.Hashes("the key that signs for files"), Now: a.Clock}
	} else if a.Files, err = blob.NewBucket(storage); err != nil {
		return fmt.Errorf("LARDER_STORAGE_URL: %w", err)
	}
	a.Assets = asset.New(a.Env, a.Files, cmp.Or(a.Settings.CDNURL, here))
	return nil
}

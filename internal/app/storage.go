package app

import (
	"cmp"

	"larder/internal/platform/blob"
	"larder/internal/shop/asset"
)

// FilesPath is where the server takes the forms of a local folder, and below which it serves files.
const FilesPath = "/files"

func (a *App) openStorage(o Options) (err error) {
	if a.Backups, err = OpenBackups(a.Settings, o); err != nil {
		return err
	}
	server := blob.Signer{
		URL:  a.Settings.PublicURL + FilesPath,
		Keys: a.Keys.Hashes("the key that signs for files"),
		Now:  a.Clock,
	}
	a.Files = a.Backups.Uploads
	if folder, ok := a.Files.(*blob.Folder); ok {
		folder.Signer = server
	}
	a.Assets = asset.New(a.Env, a.Files, server, cmp.Or(a.Settings.CDNURL, server.URL))
	return nil
}

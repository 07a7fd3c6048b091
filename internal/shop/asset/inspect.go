package asset

import (
	"bytes"
	"context"
	"errors"

	"larder/internal/platform/photo"
	"larder/internal/shop"
)

// maxPixels keeps out the small files that unpack to more than a phone can hold.
const maxPixels = 64_000_000

// contentTypes are by format, which is also the extension of a new key.
var contentTypes = map[string]string{
	"jpeg": "image/jpeg",
	"png":  "image/png",
	"webp": "image/webp",
	"pdf":  "application/pdf",
}

var (
	errTooLarge   = shop.Refuse(shop.Invalid, "文件不能超过 %d MB", "The file may be at most %d MB.")
	errNotPicture = shop.Refuse(shop.Invalid,
		"文件不是 JPEG、PNG 或 WebP 图片",
		"The file is not a JPEG, PNG or WebP picture.")
	errNotDocument = shop.Refuse(shop.Invalid,
		"文件不是 JPEG、PNG、WebP 图片或 PDF",
		"The file is not a JPEG, PNG or WebP picture, nor a PDF.")
	errManyPixels = shop.Refuse(shop.Invalid,
		"图片不能超过 %d 像素",
		"The picture may have at most %d pixels.").With(maxPixels)
	errCannotRotate = shop.Refuse(shop.Invalid,
		"这张图片需要旋转，但它太大了。请缩小后重新上传",
		"The picture must be rotated, and is too large for that. Send a smaller copy.")
	errDamaged = shop.Refuse(shop.Invalid,
		"这张图片需要旋转，但它已损坏或是动图。请另存后重新上传",
		"The picture must be rotated, but is damaged or animated. Save it again, and send that.")
)

// A checkedFile is ready to be stored.
type checkedFile struct {
	format  string
	content []byte
	// A PDF has no width or height.
	width, height *int
}

func pictureFile(p photo.Picture) checkedFile {
	return checkedFile{format: p.Format, content: p.Content, width: &p.Width, height: &p.Height}
}

func (r rules) contentTypes() []string {
	types := []string{contentTypes["jpeg"], contentTypes["png"], contentTypes["webp"]}
	if r.pdf {
		types = append(types, contentTypes["pdf"])
	}
	return types
}

// inspect checks a file by its bytes, never by its name or the type that it was sent with.
// It returns a picture upright and without metadata.
func (r rules) inspect(ctx context.Context, content []byte) (checkedFile, error) {
	if len(content) > r.maxBytes {
		return checkedFile{}, errTooLarge.With(r.maxBytes >> 20)
	}
	if r.pdf && bytes.HasPrefix(content, []byte("%PDF-")) && bytes.Contains(content, []byte("%%EOF")) {
		return checkedFile{format: "pdf", content: content}, nil
	}
	picture, err := photo.Strip(content)
	switch {
	case err != nil && r.pdf:
		return checkedFile{}, errNotDocument
	case err != nil:
		return checkedFile{}, errNotPicture
	case picture.Width > maxPixels/picture.Height:
		return checkedFile{}, errManyPixels
	}
	picture, err = picture.Upright(ctx, r.maxBytes)
	switch {
	case errors.Is(err, photo.ErrTooLarge):
		return checkedFile{}, errCannotRotate
	case errors.Is(err, photo.ErrDamaged):
		return checkedFile{}, errDamaged
	}
	return pictureFile(picture), err
}

package sample

import (
	"context"
	"fmt"
	"sync"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/app"
	"larder/internal/demo/sample/drawing"
	"larder/internal/flow/picture"
	"larder/internal/shop"
)

// pictures holds a JPEG for each product's code.
var pictures = sync.OnceValues(func() (_ map[string][]byte, err error) {
	drawn := map[string][]byte{}
	for _, c := range sampleProducts() {
		if drawn[c.product.Code], err = drawing.JPEG(c.shape, c.colour, c.product.Code); err != nil {
			return nil, err
		}
	}
	return drawn, nil
})

func addPictures(ctx context.Context, a *app.App) error {
	drawn, err := pictures()
	if err != nil {
		return err
	}
	products, err := productsOnSale(ctx, a)
	if err != nil {
		return err
	}
	for code, content := range drawn {
		if err := addPicture(ctx, a, products[code], content); err != nil {
			return fmt.Errorf("the picture of %s: %w", code, err)
		}
	}
	return nil
}

func addPicture(ctx context.Context, a *app.App, productID uuid.UUID, content []byte) error {
	upload, err := a.Assets.Start(ctx, shop.System, db.AssetPurposeProduct)
	if err != nil {
		return fmt.Errorf("start the upload: %w", err)
	}
	// The file goes straight to where the form would put it.
	if err := a.Files.Put(ctx, upload.Fields["key"], "image/jpeg", content); err != nil {
		return fmt.Errorf("store the file: %w", err)
	}
	if _, err := a.Assets.Confirm(ctx, shop.System, upload.ID); err != nil {
		return fmt.Errorf("confirm the upload: %w", err)
	}
	_, err = picture.SetProductImages(ctx, a.Env, shop.System, productID, nil, []uuid.UUID{upload.ID})
	return err
}

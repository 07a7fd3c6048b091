package catalog

import (
	"context"
	"time"

	"larder/db"
	"larder/internal/shop"
)

var errFutureSlaughter = shop.Refuse(shop.Invalid, "屠宰日期不能晚于今天", "The slaughter date cannot be in the future.")

// CheckTrace finds what is wrong with a trace record.
func CheckTrace(t db.TraceRecord, now time.Time) shop.Refusals {
	var c shop.Check
	c.OptionalText(t.Origin, shop.MaxName, "origin")
	c.Text(t.FarmName, shop.MaxName, "farmName")
	c.OptionalText(t.FarmAddress, shop.MaxNote, "farmAddress")
	c.OptionalText(t.Breed, shop.MaxName, "breed")
	c.OptionalText(t.Feed, shop.MaxNote, "feed")
	// A blank number must not pass for a certificate.
	if t.QuarantineCertificate != nil {
		c.Text(*t.QuarantineCertificate, shop.MaxName, "quarantineCertificate")
	}
	if t.QualityCertificate != nil {
		c.Text(*t.QualityCertificate, shop.MaxName, "qualityCertificate")
	}
	if c.Time(t.SlaughteredOn, "slaughteredOn") {
		c.That(!t.SlaughteredOn.After(shop.Day(now)), errFutureSlaughter, "slaughteredOn")
	}
	return c.Refusals
}

// SaveTrace records where a batch came from, in place of any earlier record.
func SaveTrace(ctx context.Context, tx *shop.Tx, t db.TraceRecord) error {
	if err := CheckTrace(t, tx.Now).At("trace").Err(); err != nil {
		return err
	}
	return tx.TraceSave(ctx, traceColumns(t))
}

func traceColumns(t db.TraceRecord) db.TraceSaveParams {
	return db.TraceSaveParams{
		BatchID: t.BatchID, ProductID: t.ProductID, Origin: t.Origin, FarmName: t.FarmName, FarmAddress: t.FarmAddress, Breed: t.Breed, Feed: t.Feed,
		SlaughteredOn: t.SlaughteredOn, QuarantineCertificate: t.QuarantineCertificate, QualityCertificate: t.QualityCertificate,
	}
}

// TraceIsPublic reports whether anyone may look up a batch of a product. A draft
// is the shop's secret, unless it has been sold or recalled: then somebody may hold a pack.
func TraceIsPublic(p db.Product, recalled bool) bool {
	return p.Status != db.ProductStatusDraft || p.Sales > 0 || recalled
}

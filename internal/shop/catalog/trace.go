package catalog

import (
	"context"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"larder/db"
	"larder/internal/shop"
)

var (
	errFutureSlaughter = shop.Refuse(shop.Invalid, "屠宰日期不能晚于今天", "The slaughter date cannot be in the future.")
	errNoCertificate   = shop.Refuse(shop.Invalid, "%q 不是证号。还没有证就请留空", "%q is not a certificate's number. Leave it out until there is one.")

	// stillToCome matches what people write in place of a number, perhaps with a date: 待补 3/12.
	stillToCome = regexp.MustCompile(`(?i)待|后补|後補|暂无|暫無|暂缺|暫缺|没有|沒有|未出|未到|tbd|todo|pending`)
)

// CheckCertificate refuses a placeholder, such as 待补, 无, N/A or 0000, which would put a batch on sale without its papers.
func CheckCertificate(number string) shop.Refusals {
	var c shop.Check
	if c.Text(number, shop.MaxName) {
		plain := strings.Join(strings.Fields(norm.NFKC.String(number)), "")
		c.That(strings.ContainsAny(plain, "123456789") && !stillToCome.MatchString(plain), errNoCertificate.With(number))
	}
	return c.Refusals
}

// CheckTrace finds what is wrong with a trace record.
func CheckTrace(t db.TraceRecord, now time.Time) shop.Refusals {
	var c shop.Check
	c.OptionalText(t.Origin, shop.MaxName, "origin")
	c.Text(t.FarmName, shop.MaxName, "farmName")
	c.OptionalText(t.FarmAddress, shop.MaxNote, "farmAddress")
	c.OptionalText(t.Breed, shop.MaxName, "breed")
	c.OptionalText(t.Feed, shop.MaxNote, "feed")
	if t.QuarantineCertificate != nil {
		c.Refusals = append(c.Refusals, CheckCertificate(*t.QuarantineCertificate).At("quarantineCertificate")...)
	}
	if t.QualityCertificate != nil {
		c.Refusals = append(c.Refusals, CheckCertificate(*t.QualityCertificate).At("qualityCertificate")...)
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

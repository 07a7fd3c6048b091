package server

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/skip2/go-qrcode"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/inventory"
	"larder/web"
)

// modulePixels makes each square of a QR code the same whole number of pixels, which label printers need.
const modulePixels = 8

// tracePage answers the code on a pack.
func (s *Server) tracePage(w http.ResponseWriter, r *http.Request) {
	page := web.Trace{BatchNo: r.PathValue("batchNo"), English: prefersEnglish(r.Header.Get("Accept-Language"))}
	batch, found, err := s.findBatch(r)
	if found {
		err = s.describe(r.Context(), batch, &page)
	}
	if err == nil {
		err = page.Write(w, s.fileOrigins)
	}
	if err != nil {
		s.failPage(w, r, err)
	}
}

// traceCode draws that code.
func (s *Server) traceCode(w http.ResponseWriter, r *http.Request) {
	var png []byte
	batch, found, err := s.findBatch(r)
	if found {
		png, err = qrcode.Encode(s.app.TraceURL(batch.BatchNo), qrcode.Medium, -modulePixels)
	}
	switch {
	case err != nil:
		s.failPage(w, r, err)
	case !found:
		http.NotFound(w, r)
	default:
		w.Header().Set("Content-Type", "image/png")
		w.Header().Set("Cache-Control", "public, max-age=86400")
		w.Write(png)
	}
}

func (s *Server) findBatch(r *http.Request) (batch db.ProductBatch, found bool, err error) {
	batchNo := r.PathValue("batchNo")
	if !shop.IsText(batchNo) {
		return batch, false, nil
	}
	batch, err = s.app.DB.BatchByNo(r.Context(), batchNo)
	return batch, err == nil, shop.IfMissing(err, nil)
}

// describe leaves out what is the shop's own business: supplier, cost, stock, and the reason for a recall.
func (s *Server) describe(ctx context.Context, b db.ProductBatch, page *web.Trace) error {
	product, err := s.app.DB.ProductGet(ctx, b.ProductID)
	if err != nil || !catalog.TraceIsPublic(product, b.Status == db.BatchStatusRecalled) {
		return err
	}
	minute := func(t time.Time) string { return t.In(s.app.Zone).Format("2006-01-02 15:04") }
	page.BatchNo = b.BatchNo
	page.Product, page.Storage = product.Name, cmp.Or(product.Attributes["储存"], product.Attributes["storage"])
	page.Recalled, page.Expired = b.Status == db.BatchStatusRecalled, !s.app.Now().Before(b.ExpiresAt)
	page.ReceivedAt, page.ExpiresAt, page.QRCodeURL = minute(b.ReceivedAt), minute(b.ExpiresAt), s.app.TraceURL(b.BatchNo)+"/qr.png"
	if b.ProducedOn != nil {
		page.ProducedOn = b.ProducedOn.Format(time.DateOnly)
	}
	if len(b.Ancestors) > 0 {
		sources, err := s.app.DB.BatchesByID(ctx, []uuid.UUID{inventory.SourceID(b)})
		if err != nil {
			return err
		}
		page.CutFrom = sources[0].BatchNo
	}

	records, err := s.app.DB.TracesByBatchNo(ctx, []string{b.BatchNo})
	if len(records) == 0 {
		return err
	}
	t, text := records[0].TraceRecord, func(optional *string) string { return *cmp.Or(optional, new("")) }
	page.Origin, page.Farm, page.FarmAddress, page.Breed, page.Feed = text(t.Origin), t.FarmName, text(t.FarmAddress), text(t.Breed), text(t.Feed)
	page.SlaughteredOn = t.SlaughteredOn.Format(time.DateOnly)
	page.QuarantineCertificate, page.QualityCertificate = text(t.QuarantineCertificate), text(t.QualityCertificate)
	files, err := s.app.DB.AssetsBySubject(ctx, db.AssetsBySubjectParams{Purpose: db.AssetPurposeCertificate, SubjectIDs: []uuid.UUID{t.BatchID}})
	for _, f := range files {
		page.Certificates = append(page.Certificates, web.Certificate{URL: s.app.Assets.URL(f.Asset), Picture: f.Asset.Width != nil})
	}
	return err
}

func (s *Server) failPage(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil {
		s.app.Log.ErrorContext(r.Context(), "page failed", "route", r.Pattern, "error", err)
	}
	http.Error(w, "暂时无法查询，请稍后再试。Please try again later.", http.StatusServiceUnavailable)
}

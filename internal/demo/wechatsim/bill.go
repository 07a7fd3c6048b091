package wechatsim

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha1"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"time"
)

const (
	// billDelay runs from the start of a day to 09:00 on the next.
	billDelay        = 33 * time.Hour
	downloadLifetime = 30 * time.Second
)

var errNoBill = &refusal{http.StatusBadRequest, "NO_STATEMENT_EXIST", "there is no bill for that day"}

type download struct {
	file      file
	expiresAt time.Time // by the real clock
}

func (d download) expired() bool { return !time.Now().Before(d.expiresAt) }

func (s *Simulator) tradeBill(r request) (any, error) {
	query := r.URL.Query()
	now := s.now()
	day, err := time.ParseInLocation(time.DateOnly, query.Get("bill_date"), beijing)
	switch {
	case err != nil:
		return nil, badParam("bill_date must look like 2026-01-02")
	case query.Has("bill_type") && query.Get("bill_type") != "ALL":
		return nil, badParam("the simulator has only the bill_type ALL")
	case query.Has("tar_type") && query.Get("tar_type") != "GZIP":
		return nil, badParam("tar_type must be GZIP")
	case day.AddDate(0, 3, 1).Before(now):
		return nil, badRequest("bills are kept for three months")
	case s.switches.billMissing:
		return nil, errNoBill
	case s.switches.billNotReady, now.Before(day.Add(billDelay)) && !s.switches.billEarly:
		return nil, &refusal{http.StatusBadRequest, "STATEMENT_CREATING", "the bill is being made"}
	}
	entries := s.books.entriesOn(day)
	if len(entries) == 0 {
		return nil, errNoBill
	}

	content := writeBill(entries, s.switches.billEarlyLayout)
	hash := sha1.Sum(content)
	if s.switches.billHashWrong {
		hash[0]++
	}
	if query.Has("tar_type") {
		if content, err = compress(content); err != nil {
			return nil, err
		}
	}
	token := rand.Text()
	maps.DeleteFunc(s.downloads, func(_ string, d download) bool { return d.expired() })
	s.downloads[token] = download{content, time.Now().Add(downloadLifetime)}

	link := url.URL{Scheme: "http", Host: r.Host, Path: "/v3/billdownload/file", RawQuery: "token=" + token}
	if r.TLS != nil {
		link.Scheme = "https"
	}
	return object{"hash_type": "SHA1", "hash_value": fmt.Sprintf("%x", hash), "download_url": link.String()}, nil
}

func (s *Simulator) downloadBill(r request) (any, error) {
	d := s.downloads[r.URL.Query().Get("token")]
	if d.expired() {
		return nil, badRequest("the download link is unknown or has expired")
	}
	return d.file, nil
}

func compress(content []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

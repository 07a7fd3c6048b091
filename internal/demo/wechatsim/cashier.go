package wechatsim

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

const cashierPolicy = "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; " +
	"base-uri 'none'; frame-ancestors 'none'"

var (
	//go:embed cashier.html
	cashierHTML string
	//go:embed cashier.css
	cashierCSS []byte

	pageFuncs = template.FuncMap{
		"yuan":  yuan,
		"clock": func(t time.Time) string { return t.In(beijing).Format("15:04 on 2 Jan") },
	}
	cashierPage = template.Must(template.New("cashier").Funcs(pageFuncs).Parse(cashierHTML))

	errNothingToPay = errors.New("nothing is waiting to be paid: place an order and start its payment first")
	errBadPayBody   = errors.New(`send "package" as a form field or in a JSON object`)
)

// Cashier returns a page on which a person plays the customer. Mount it under
// any prefix with http.StripPrefix.
//
//	GET  /          lists the open payments, each with a Pay button.
//	POST /pay       pays "package", from a form or JSON, or else the newest open payment.
//	GET  /merchant  lets a person play the owner in WeChat's merchant console; its forms post there too.
//
// A browser is sent back to the list. Other callers of /pay get JSON: either
// out_trade_no, transaction_id and total_fen, or a 4xx and error.
func (s *Simulator) Cashier() http.Handler {
	// Not a ServeMux, whose redirects would lose the prefix.
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", cashierPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")

		switch r.Method + " /" + strings.TrimPrefix(r.URL.Path, "/") {
		case "GET /", "HEAD /":
			if asked, _, _ := strings.Cut(r.RequestURI, "?"); asked != "" && !strings.HasSuffix(asked, "/") {
				seeOther(w, "./"+path.Base(asked)+"/") // relative links need the slash
				return
			}
			var view cashierView
			if p, ok := s.Payment(r.URL.Query().Get("paid")); ok && !p.PaidAt.IsZero() {
				view.Paid = &p
			}
			s.showCashier(w, http.StatusOK, view)
		case "GET /cashier.css":
			w.Header().Set("Content-Type", "text/css; charset=utf-8")
			w.Write(cashierCSS)
		case "POST /pay":
			s.payAtCashier(w, r)
		case "GET /merchant":
			s.showMerchant(w, r, http.StatusOK, nil)
		case "POST /merchant":
			s.actAsMerchant(w, r)
		default:
			http.Error(w, "The cashier serves GET /, POST /pay and /merchant.", http.StatusNotFound)
		}
	})
}

type cashierView struct {
	Open    []Payment
	Paid    *Payment
	Problem error
}

func (s *Simulator) showCashier(w http.ResponseWriter, status int, view cashierView) {
	view.Open = s.OpenPayments()
	showPage(w, status, cashierPage, view)
}

func showPage(w http.ResponseWriter, status int, layout *template.Template, view any) {
	var page bytes.Buffer
	if err := layout.Execute(&page, view); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	w.Write(page.Bytes())
}

func (s *Simulator) payAtCashier(w http.ResponseWriter, r *http.Request) {
	var outTradeNo string
	pkg, err := s.chosenPackage(r)
	if err == nil {
		outTradeNo, err = s.Pay(r.Context(), pkg)
	}
	switch browser := strings.Contains(r.Header.Get("Accept"), "text/html"); {
	case err != nil && browser:
		s.showCashier(w, cashierStatus(err), cashierView{Problem: err})
	case err != nil:
		writeJSON(w, cashierStatus(err), object{"error": err.Error()})
	case browser:
		seeOther(w, "./?paid="+url.QueryEscape(outTradeNo))
	default:
		p, _ := s.Payment(outTradeNo)
		writeJSON(w, http.StatusOK, object{
			"out_trade_no":   p.OutTradeNo,
			"transaction_id": p.TransactionID,
			"total_fen":      p.TotalFen,
		})
	}
}

// chosenPackage tells JSON from a form by the body itself, because curl -d
// labels both as a form. A body that names no package but holds something else
// is refused, lest a typing slip pay the wrong order.
func (s *Simulator) chosenPackage(r *http.Request) (string, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequestBytes))
	if err != nil {
		return "", errBadPayBody
	}
	fields := map[string]string{}
	body = bytes.TrimSpace(body)
	if bytes.HasPrefix(body, []byte("{")) {
		err = json.Unmarshal(body, &fields)
	} else {
		var form url.Values
		form, err = url.ParseQuery(string(body) + "&" + r.URL.RawQuery)
		for name := range form {
			fields[name] = form.Get(name)
		}
	}
	pkg, named := fields["package"]
	if err != nil || !named && len(fields) > 0 {
		return "", errBadPayBody
	}
	if pkg != "" {
		return pkg, nil
	}
	if open := s.OpenPayments(); len(open) > 0 {
		return open[0].Package, nil
	}
	return "", errNothingToPay
}

func cashierStatus(err error) int {
	switch {
	case errors.Is(err, errBadPayBody):
		return http.StatusBadRequest
	case errors.Is(err, errNothingToPay), errors.Is(err, ErrUnknownPayment):
		return http.StatusNotFound
	case errors.Is(err, ErrAlreadyPaid), errors.Is(err, ErrClosed), errors.Is(err, ErrExpired):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}

// seeOther leaves the location relative, which http.Redirect would not.
func seeOther(w http.ResponseWriter, location string) {
	w.Header().Set("Location", location)
	w.WriteHeader(http.StatusSeeOther)
}

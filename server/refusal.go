package server

import (
	"errors"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"larder/graph"
)

var (
	shedRequests = promauto.NewCounter(prometheus.CounterOpts{
		Name: "larder_shed_requests_total", Help: "Requests turned away because too many were in hand.",
	})
	limitedRequests = promauto.NewCounter(prometheus.CounterOpts{
		Name: "larder_limited_requests_total", Help: "Requests turned away because their caller had used up their share.",
	})
)

// A refusal is a transient reason to reject a request: the server is full, or the caller is over a limit.
type refusal struct {
	status                 int
	code, chinese, english string
	count                  prometheus.Counter
}

func (r *refusal) Error() string { return r.english }

var (
	errBusy = &refusal{
		status:  http.StatusServiceUnavailable,
		code:    "UNAVAILABLE",
		chinese: "现在人太多，请稍后再试",
		english: "The shop is too busy at the moment. Please try again.",
		count:   shedRequests,
	}
	errRateLimited = &refusal{
		status:  http.StatusTooManyRequests,
		code:    "RATE_LIMITED",
		chinese: "操作太频繁，请稍后再试",
		english: "Too many requests. Try again in a moment.",
		count:   limitedRequests,
	}
)

// refusalFor counts errBusy or errRateLimited, and words it for the caller.
func refusalFor(c graph.Caller, err error) *gqlerror.Error {
	r, _ := errors.AsType[*refusal](err)
	r.count.Inc()
	shown := &gqlerror.Error{Err: r, Message: r.chinese, Extensions: map[string]any{"code": r.code}}
	if c.English {
		shown.Message = r.english
	}
	return shown
}

// writeRefusal answers with the first of errs if that came from [refusalFor], and reports whether it did.
func writeRefusal(w http.ResponseWriter, errs gqlerror.List) bool {
	if len(errs) == 0 {
		return false
	}
	r, ok := errors.AsType[*refusal](errs[0])
	if ok {
		w.Header().Set("Retry-After", "1")
		writeErrors(w, r.status, errs[:1])
	}
	return ok
}

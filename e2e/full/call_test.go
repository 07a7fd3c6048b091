//go:build full

package full

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"larder/internal/dev/cluster"
)

var shopClient = &http.Client{Timeout: 40 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

// send returns the status 0 unless a whole response came.
func send(ctx context.Context, method, url string, header http.Header, body io.Reader) (int, []byte) {
	request, err := http.NewRequestWithContext(ctx, method, url, body)
	if err != nil {
		panic(err)
	}
	maps.Copy(request.Header, header)
	response, err := shopClient.Do(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, nil
	}
	return response.StatusCode, content
}

const (
	noResponse  = "no answer"
	unavailable = "UNAVAILABLE"
	rateLimited = "RATE_LIMITED"
)

// visitors counts the calls without a token, each of which comes from another address.
var visitors atomic.Int64

// call returns the first root field, and the code of the first error or refusal.
func call(ctx context.Context, server, token, document string) (result gjson.Result, code string) {
	body, _ := json.Marshal(map[string]string{"query": document}) // strings always marshal
	address := cluster.AddressOf(token)
	if token == "" {
		address = cluster.Address(int(visitors.Add(1)))
	}
	header := http.Header{
		"Content-Type":    {"application/json"},
		"Authorization":   {"Bearer " + token},
		"X-Forwarded-For": {address},
	}
	status, content := send(ctx, http.MethodPost, server+"/graphql", header, bytes.NewReader(body))
	if status == 0 {
		return result, noResponse
	}
	result = gjson.GetBytes(content, "data.*")
	errorCode := gjson.GetBytes(content, "errors.0.extensions.code").String()
	return result, cmp.Or(errorCode, result.Get("userErrors.0.code").String())
}

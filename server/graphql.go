package server

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"larder/graph"
	"larder/internal/shop"
)

const (
	plainJSON   = "application/json"
	graphQLJSON = "application/graphql-response+json"
)

// httpTransport is GraphQL over HTTP, as its specification has it. gqlgen's own
// transports answer with other statuses, and repeat a malformed body, passwords
// and all, in their errors.
type httpTransport struct{ server *Server }

func (httpTransport) Supports(*http.Request) bool { return true }

func (t httpTransport) Do(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor) {
	arrived := time.Now()
	caller := graph.CallerOf(r.Context())
	exec = limitedExecutor{GraphExecutor: exec, server: t.server, copies: 1}
	mediaType, invalid := plainJSON, http.StatusOK
	if strings.Contains(r.Header.Get("Accept"), graphQLJSON) {
		mediaType, invalid = graphQLJSON, http.StatusBadRequest
	}
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")

	params, bad := readParams(w, r)
	if bad != nil {
		t.server.capacity.slowDown(r.Context(), caller)
		bad.write(w)
		return
	}
	operation, errs := exec.CreateOperationContext(r.Context(), params)
	if writeRefusal(w, errs) {
		return
	}
	switch {
	case errs != nil:
		response := exec.DispatchError(graphql.WithOperationContext(r.Context(), operation), errs)
		writeErrors(w, invalid, response.Errors)
	case operation.Operation.Operation == ast.Subscription:
		badRequest{invalid, errcode.ValidationFailed, "a subscription needs a WebSocket"}.write(w)
	case operation.Operation.Operation == ast.Mutation && r.Method == http.MethodGet:
		w.Header().Set("Allow", "POST")
		badRequest{http.StatusMethodNotAllowed, errcode.ValidationFailed, "a mutation needs POST"}.write(w)
	default:
		respond, ctx := exec.DispatchOperation(r.Context(), operation)
		response := respond(ctx)
		if response == nil { // the client has gone
			return
		}
		milliseconds := time.Since(arrived).Seconds() * 1000
		w.Header().Set("Server-Timing", "graphql;dur="+strconv.FormatFloat(milliseconds, 'f', 3, 64))
		connectionOf(ctx).waitFor(t.server.clientNetwork(caller))
		if writeRefusal(w, response.Errors) {
			return
		}
		writeResponse(w, r, operation.Operation, response)
	}
}

// writeResponse sends a response. That to a GET which reads only the catalog has an ETag.
func writeResponse(
	w http.ResponseWriter, r *http.Request, operation *ast.OperationDefinition, response *graphql.Response,
) {
	if len(response.Errors) > 0 {
		_ = json.NewEncoder(w).Encode(response) // it fails only if the client has gone
		return
	}
	// The data is JSON already, and the encoder would read all of it again.
	const before, after = `{"data":`, "}\n"
	header := w.Header()
	if r.Method != http.MethodGet || !graph.ReadsOnlyCatalog(operation) {
		header.Set("Content-Length", strconv.Itoa(len(before)+len(response.Data)+len(after)))
		w.Write([]byte(before))
		w.Write(response.Data)
		w.Write([]byte(after))
		return
	}
	body := slices.Concat([]byte(before), response.Data, []byte(after))
	// A cache may store it, but must revalidate it each time.
	audience := "public"
	if r.Header.Get("Authorization") != "" {
		audience = "private"
	}
	sum := sha256.Sum256(body)
	header.Set("Cache-Control", audience+", no-cache")
	header.Set("Vary", "Accept, Authorization")
	header.Set("ETag", fmt.Sprintf(`"%x"`, sum[:16]))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func readParams(w http.ResponseWriter, r *http.Request) (*graphql.RawParams, *badRequest) {
	var params graphql.RawParams
	var err error
	switch r.Method {
	case http.MethodGet:
		values := r.URL.Query()
		// Caches keep these, and must not keep the whole URL with them.
		params.Query = strings.Clone(values.Get("query"))
		params.OperationName = strings.Clone(values.Get("operationName"))
		for name, into := range map[string]any{"variables": &params.Variables, "extensions": &params.Extensions} {
			if text := values.Get(name); text != "" {
				err = errors.Join(err, decode([]byte(text), into))
			}
		}
	case http.MethodPost:
		if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != plainJSON {
			return nil, &badRequest{http.StatusUnsupportedMediaType, errcode.ParseFailed, "the body must be " + plainJSON}
		}
		err = decodeBody(w, r, &params)
	default:
		w.Header().Set("Allow", "GET, POST")
		return nil, &badRequest{http.StatusMethodNotAllowed, errcode.ParseFailed, "use GET or POST"}
	}

	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		const message = "the body may have at most 1 MiB, or 16 MiB if the rest is a sheet in the variable $file"
		return nil, &badRequest{http.StatusRequestEntityTooLarge, "TOO_COMPLEX", message}
	}
	if errors.Is(err, errTooManyValues) {
		message := fmt.Sprintf("a request may have at most %d JSON values", maxValues)
		return nil, &badRequest{http.StatusRequestEntityTooLarge, "TOO_COMPLEX", message}
	}
	if err != nil || params.Query == "" && params.Extensions["persistedQuery"] == nil {
		const message = `expected the string "query" and, if any, the JSON object "variables"`
		return nil, &badRequest{http.StatusBadRequest, errcode.ParseFailed, message}
	}
	params.Headers = r.Header
	return &params, nil
}

// decodeBody lets staff go past the usual limit with a sheet to import, and with nothing else.
func decodeBody(w http.ResponseWriter, r *http.Request, params *graphql.RawParams) error {
	limit := int64(maxBody)
	if graph.CallerOf(r.Context()).Token.Role == shop.Staff {
		limit = maxSheetBody
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if err != nil {
		return err
	}
	if err := decode(body, params); err != nil {
		return err
	}
	if len(body)-fileLength(params.Variables) > maxBody {
		return &http.MaxBytesError{Limit: maxBody}
	}
	return nil
}

// fileLength returns the length of "file", among the variables or in an input object.
func fileLength(variables map[string]any) int {
	file, _ := variables["file"].(string)
	length := len(file)
	for _, value := range variables {
		if object, ok := value.(map[string]any); ok {
			length = max(length, fileLength(object))
		}
	}
	return length
}

// A badRequest never reaches the executor.
type badRequest struct {
	status        int
	code, message string
}

func (b badRequest) write(w http.ResponseWriter) {
	writeErrors(w, b.status, gqlerror.List{{Message: b.message, Extensions: map[string]any{"code": b.code}}})
}

// writeErrors leaves out "data", which tells the client that nothing was run.
func writeErrors(w http.ResponseWriter, status int, errs gqlerror.List) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"errors": errs}) // it fails only if the client has gone
}

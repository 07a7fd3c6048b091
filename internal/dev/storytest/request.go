package storytest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"
)

// A Request is one operation, and the token to send it with, if any.
type Request struct {
	Query     string         `json:"query"`
	Variables map[string]any `json:"variables"`
	Token     string         `json:"-"`
}

// Post returns the whole response of the shop at url.
func (r Request) Post(ctx context.Context, url string) (none gjson.Result, err error) {
	body, err := json.Marshal(r)
	if err != nil {
		return none, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url+"/graphql", bytes.NewReader(body))
	if err != nil {
		return none, err
	}
	request.Header.Set("Content-Type", "application/json")
	if r.Token != "" {
		request.Header.Set("Authorization", "Bearer "+r.Token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return none, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return gjson.ParseBytes(body), err
}

// FirstEvent subscribes over graphql-transport-ws, and returns the first response.
func (r Request) FirstEvent(ctx context.Context, url string) (none gjson.Result, err error) {
	//nolint:bodyclose // Dial takes care of the body.
	socket, _, err := websocket.Dial(ctx, url+"/graphql", &websocket.DialOptions{
		Subprotocols: []string{"graphql-transport-ws"},
	})
	if err != nil {
		return none, err
	}
	defer func() { _ = socket.CloseNow() }() // nothing more is wanted of it

	type message = map[string]any
	exchange := func(sent message, want string) (gjson.Result, error) {
		if err := wsjson.Write(ctx, socket, sent); err != nil {
			return none, err
		}
		_, reply, err := socket.Read(ctx)
		if err == nil && gjson.GetBytes(reply, "type").String() != want {
			err = fmt.Errorf("got %s, want %s", reply, want)
		}
		return gjson.GetBytes(reply, "payload"), err
	}
	hello := message{"type": "connection_init", "payload": message{"Authorization": "Bearer " + r.Token}}
	if _, err := exchange(hello, "connection_ack"); err != nil {
		return none, err
	}
	return exchange(message{"type": "subscribe", "id": "1", "payload": r}, "next")
}

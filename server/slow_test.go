package server_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"larder/internal/dev/shoptest"
)

// wantHangUp requires that the server closes its connection when it should, or up to a second later.
func (p pipes) wantHangUp(t *testing.T, after time.Duration) {
	t.Helper()
	start := time.Now()
	select {
	case <-p.hungUp:
	case <-time.After(time.Hour):
	}
	if took := time.Since(start); took < after || took > after+time.Second {
		t.Errorf("the connection lasted %v, want %v", took, after)
	}
}

func TestASlowClientIsHungUpOn(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	const post = "POST /graphql HTTP/1.1\r\nHost: shop\r\nContent-Type: application/json\r\n"
	const whole = post + "Content-Length: 17\r\n\r\n" + `{"query":"{now}"}`
	for name, c := range map[string]struct {
		sends string
		// drips follows, a byte each second.
		drips string
		deaf  bool
		after time.Duration
	}{
		"says nothing":         {after: 10 * time.Second},
		"drips its headers":    {sends: post + "X-Slow: ", drips: strings.Repeat("x", 100), after: 10 * time.Second},
		"has too many headers": {sends: post + "X-Long: " + strings.Repeat("x", 72<<10)},
		"drips its body": {
			sends: post + "Content-Length: 1000\r\n\r\n",
			drips: strings.Repeat(" ", 100),
			after: 30 * time.Second,
		},
		"drips a chunked body": {
			sends: post + "Transfer-Encoding: chunked\r\n\r\nffff\r\n",
			drips: strings.Repeat(" ", 100),
			after: 30 * time.Second,
		},
		"never reads a response": {sends: whole, deaf: true, after: time.Minute},
		"stays idle":             {sends: whole, after: 2 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			overPipes(t, shop, func(t *testing.T, p pipes) {
				t.Helper()
				conn := p.dial(t)
				go func() {
					_, err := io.WriteString(conn, c.sends)
					for i := 0; i < len(c.drips) && err == nil; i++ {
						time.Sleep(time.Second)
						_, err = conn.Write([]byte{c.drips[i]})
					}
				}()
				if !c.deaf {
					go func() { _, _ = io.Copy(io.Discard, conn) }() // until the server hangs up
				}
				p.wantHangUp(t, c.after)
			})
		})
	}
}

const hello = `{"type": "connection_init"}`

func TestASlowSocketIsHungUpOn(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	const forEver, pingTime, sendTime = 1000, 25 * time.Second, 10 * time.Second
	const subscribe = `{"type": "subscribe", "id": "1", "payload": {"query": "{ now }"}}`
	for name, c := range map[string]struct {
		sends []string
		// It reads this many messages, and answers this many pings.
		reads, pongs int
		after        time.Duration
	}{
		"never says hello":       {reads: forEver, after: 10 * time.Second},
		"garbles its hello":      {sends: []string{`{"type": "connection_init", "payload": 7}`}, reads: forEver},
		"sends too much":         {sends: []string{hello, `{"type": "pong"}` + strings.Repeat(" ", 1<<20)}, reads: forEver},
		"never reads a response": {sends: []string{hello, subscribe}, reads: 1, after: sendTime},
		"stops reading":          {sends: []string{hello}, reads: 2, pongs: 1, after: 2*pingTime + sendTime},
		"answers no ping":        {sends: []string{hello}, reads: forEver, after: 2 * pingTime},
		"only answers pings":     {sends: []string{hello}, reads: forEver, pongs: forEver, after: 15 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			overPipes(t, shop, func(t *testing.T, p pipes) {
				t.Helper()
				conn, _ := p.socket(t)
				say := func(message string) {
					_ = conn.Write(t.Context(), websocket.MessageText, []byte(message)) // the server may have hung up
				}
				go func() {
					for _, message := range c.sends {
						say(message)
					}
				}()
				go func() {
					for range c.reads {
						_, message, _ := conn.Read(t.Context())
						if strings.Contains(string(message), `"ping"`) && c.pongs > 0 {
							c.pongs--
							say(`{"type": "pong"}`)
						}
					}
				}()
				p.wantHangUp(t, c.after)
			})
		})
	}
}

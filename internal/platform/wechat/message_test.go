package wechat_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/proptest"
	"larder/internal/platform/wechat"
)

func TestValuesAreCutToTheirKeys(t *testing.T) {
	t.Parallel()
	client, sim := simulated(t)
	buyer := wechatsim.OpenID("buyer")
	for i, tt := range []struct{ key, text, want string }{
		{"thing1", strings.Repeat("肉", 20), strings.Repeat("肉", 20)},
		{"thing1", strings.Repeat("𠮷", 21), strings.Repeat("𠮷", 19) + "…"},
		{"thing1", " 五花\r\n肉 ", "五花 肉"},
		{"thing1", "", "-"},
		{"character_string12", strings.Repeat("B", 33), strings.Repeat("B", 32)},
		{"character_string1", "沪 0310", "**0310"},
		{"phrase1", "骑手正在配送中", "骑手正在配"},
		{"name1", strings.Repeat("王", 11), strings.Repeat("王", 10)},
		{"name1", strings.Repeat("W", 21), strings.Repeat("W", 20)},
		{"amount1", "¥25.80", "¥25.80"},
	} {
		sim.AddTemplate("T", tt.key)
		sim.Subscribe(buyer, "T")
		values := map[string]string{tt.key: tt.text}
		message := wechat.Message{OpenID: buyer, TemplateID: "T", Edition: "trial", Values: values}
		if err := client.SendMessage(t.Context(), message); err != nil {
			t.Fatalf("%s = %q: %v", tt.key, tt.text, err)
		}
		if got := sim.Messages(buyer)[i].Data[tt.key]; got != tt.want {
			t.Errorf("%s = %q arrived as %q, want %q", tt.key, tt.text, got, tt.want)
		}
	}
}

// Staff type the names of products and the numbers of batches.
func TestNoTextSpoilsAMessage(t *testing.T) {
	t.Parallel()
	client, sim := simulated(t)
	sim.AddTemplate("T", "thing1", "character_string2")
	proptest.Check(t, func(t *rapid.T) {
		text := rapid.StringN(0, 60, -1).Draw(t, "text")
		err := client.SendMessage(t.Context(), wechat.Message{
			OpenID:     wechatsim.OpenID("buyer"),
			TemplateID: "T",
			Edition:    "formal",
			Values:     map[string]string{"thing1": text, "character_string2": text},
		})
		if !errors.Is(err, wechat.ErrNotSubscribed) {
			t.Fatalf("error %v, want only the subscription to be lacking", err)
		}
	})
}

package wechat_test

import (
	"strings"
	"testing"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechat"
)

func TestCheckComment(t *testing.T) {
	t.Parallel()
	client, _ := simulated(t)
	for text, want := range map[string]wechat.Verdict{
		strings.Repeat("鲜", 2500):                      wechat.Pass,
		strings.Repeat("鲜", 2501):                      "",
		"好吃，" + wechatsim.DoubtfulWords:                wechat.Doubtful,
		wechatsim.DoubtfulWords + wechatsim.RiskyWords: wechat.Risky,
	} {
		got, err := client.CheckComment(t.Context(), wechatsim.OpenID("buyer"), text)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("CheckComment(%.20q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAResponseWithoutAVerdictIsNoPass(t *testing.T) {
	t.Parallel()
	for _, response := range []string{
		`{"errcode":0,"errmsg":"ok"}`,
		`{"result":{"suggest":"maybe"}}`,
		`{"errcode":44991,"result":{"suggest":"pass"}}`,
	} {
		if got, err := scripted(t, says(response)).CheckComment(t.Context(), "o1", "好"); got != "" || err == nil {
			t.Errorf("%s gave %q, %v", response, got, err)
		}
	}
}

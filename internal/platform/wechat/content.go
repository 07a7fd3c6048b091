package wechat

import (
	"context"
	"fmt"
)

// A Verdict is what WeChat's content check suggests.
type Verdict string

// The verdicts.
const (
	Pass     Verdict = "pass"
	Doubtful Verdict = "review"
	Risky    Verdict = "risky"
)

// CheckComment has WeChat screen a comment of at most 2,500 characters. Its
// author must have opened the mini-program within the last two hours.
func (c *Client) CheckComment(ctx context.Context, openID, text string) (Verdict, error) {
	const version, commentScene = 2, 2
	var out struct {
		Result struct {
			Suggest Verdict `json:"suggest"`
		} `json:"result"`
	}
	in := map[string]any{"version": version, "scene": commentScene, "openid": openID, "content": text}
	err := c.post(ctx, "/wxa/msg_sec_check", in, &out)
	// Risky text is no error to WeChat, so the lack of an error says nothing.
	verdict := out.Result.Suggest
	if err == nil && verdict != Pass && verdict != Doubtful && verdict != Risky {
		err = errMalformed
	}
	if err != nil {
		return "", fmt.Errorf("wechat: check a comment: %w", err)
	}
	return verdict, nil
}

package graph

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"larder/internal/app"
	"larder/internal/platform/budget"
	"larder/internal/platform/telemetry"
	"larder/internal/shop"
	"larder/internal/shop/auth"
)

// A fault is an error that is no refusal, as the caller is told of it.
type fault struct{ code, chinese, english string }

var (
	unauthenticated = fault{"UNAUTHENTICATED", "请先登录", "Please sign in: the access token is missing, expired or revoked."}
	forbidden       = fault{"FORBIDDEN", "没有权限", "You are not allowed to do this."}
	rateLimited     = fault{"RATE_LIMITED", "操作太频繁，请稍后再试", "Too many requests. Try again in a minute."}
	unavailable     = fault{"UNAVAILABLE", "服务暂时不可用，请稍后再试", "The shop cannot answer at the moment. Please try again."}
	internal        = fault{"INTERNAL", "系统出错了", "Something went wrong on our side."}
)

// maxMessage bounds the message of an error, which may repeat the caller's input.
const maxMessage = 1000

// presentWithinBudget leaves out the errors that an answer has no room for, and shortens the others.
func (r *Resolver) presentWithinBudget(ctx context.Context, err error) *gqlerror.Error {
	if !budget.Of(ctx).AddError() {
		return nil
	}
	shown := r.present(ctx, err)
	if len(shown.Message) > maxMessage {
		shown.Message = strings.ToValidUTF8(shown.Message[:maxMessage], "") + "…"
	}
	return shown
}

// present decides what the caller learns of an error. The cause of a failure goes only to the log.
func (r *Resolver) present(ctx context.Context, err error) *gqlerror.Error {
	original := graphql.DefaultErrorPresenter(ctx, err)
	if original.Extensions["code"] != nil {
		return original
	}
	caller := CallerOf(ctx)
	shown := &gqlerror.Error{Path: original.Path, Locations: original.Locations}
	say := func(f fault) *gqlerror.Error {
		if shown.Message = f.chinese; caller.English {
			shown.Message = f.english
		}
		errcode.Set(shown, f.code)
		return shown
	}

	if refusals := shop.RefusalsIn(err); refusals != nil {
		return say(faultOf(refusals[0]))
	}
	switch {
	case isBadArgument(ctx):
		return say(fault{errcode.ValidationFailed, original.Message, original.Message})
	case errors.Is(err, auth.ErrBadToken):
		return say(unauthenticated)
	case errors.Is(err, errForbidden):
		return say(forbidden)
	case errors.Is(err, errRateLimited):
		return say(rateLimited)
	case errors.Is(err, context.Canceled):
		return say(unavailable) // the caller has gone
	}

	shown.Extensions = map[string]any{"requestId": telemetry.RequestID(ctx)}
	if app.IsUnavailable(err) {
		r.app.Log.WarnContext(ctx, "request could not be served", "error", err)
		return say(unavailable)
	}
	r.app.Log.ErrorContext(ctx, "request failed", "error", err)
	return say(internal)
}

// faultOf words a refusal for a query or subscription, which has no userErrors.
func faultOf(r *shop.Refusal) fault {
	f := fault{errcode.ValidationFailed, r.Chinese, r.English}
	if r.Code == shop.NotFound || r.Code == shop.Forbidden || r.Code == shop.LimitReached {
		f.code = string(r.Code)
	}
	if len(r.Field) > 0 {
		field := strings.Join(r.Field, ".") + ": "
		f.chinese, f.english = field+f.chinese, field+f.english
	}
	return f
}

// isBadArgument reports whether the error arose while gqlgen was reading a field's arguments.
func isBadArgument(ctx context.Context) bool {
	field := graphql.GetFieldContext(ctx)
	return field != nil && field.Args == nil && field.Field.Field != nil && len(field.Field.Arguments) > 0
}

func panicError(cause any) error { return fmt.Errorf("panic: %v\n%s", cause, debug.Stack()) }

package graph

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"larder/db"
	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/shop"
)

var (
	errForbidden   = errors.New("forbidden")
	errRateLimited = errors.New("rate limited")
)

// CheckAccess returns an error for each root field that does not have exactly one of @public and @auth.
func CheckAccess(schema *ast.Schema) (err error) {
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation, schema.Subscription} {
		if root == nil {
			continue
		}
		for _, field := range root.Fields {
			isPublic, isGuarded := field.Directives.ForName("public") != nil, field.Directives.ForName("auth") != nil
			if isPublic == isGuarded && !strings.HasPrefix(field.Name, "__") {
				err = errors.Join(err, fmt.Errorf("%s.%s must have either @public or @auth", root.Name, field.Name))
			}
		}
	}
	return err
}

func public(ctx context.Context, _ any, next graphql.Resolver) (any, error) {
	return resolve(ctx, next)
}

func authorise(ctx context.Context, parent any, next graphql.Resolver, roles []model.Role, can *model.Permission) (any, error) {
	if isRefusal(parent) {
		return next(ctx) // it holds nothing to guard, and a flash sale's losers are spared a look at their session
	}
	if err := admit(ctx, roles, can); err != nil {
		return nil, err
	}
	return resolve(ctx, withJournal(ctx, next))
}

func admit(ctx context.Context, roles []model.Role, can *model.Permission) error {
	actor, err := view.Of(ctx).Actor(ctx)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(roles, func(role model.Role) bool { return view.StoredEnum[shop.Role](role) == actor.Role }) ||
		actor.Role == shop.Staff && can != nil && !actor.Can(view.StoredEnum[db.Permission](*can)) {
		return errForbidden
	}
	return nil
}

// rateLimit counts a public field by address even if a token came with it, or
// each new token would buy more guesses at a password.
func (r *Resolver) rateLimit(ctx context.Context, _ any, next graphql.Resolver, scope string, perMinute int) (any, error) {
	v := view.Of(ctx)
	who := v.Network()
	if v.Token.Role != "" && graphql.GetFieldContext(ctx).Field.Definition.Directives.ForName("auth") != nil {
		who = v.Token.UserID.String()
	}
	if !r.app.Allow(ctx, scope+":"+who, int64(perMinute)) {
		return nil, errRateLimited
	}
	return next(ctx)
}

// flashGate runs before authorise, which would cost each of a sale's many losers
// a look at their session. It can only refuse, and only say what is public or the caller's own.
func (r *Resolver) flashGate(ctx context.Context, _ any, next graphql.Resolver) (any, error) {
	token, input := view.Of(ctx).Token, graphql.GetFieldContext(ctx).Args["input"].(model.OrderPlaceInput)
	if token.Role == shop.Customer && r.app.Now().Before(token.ExpiresAt) {
		if lost := r.app.Checkout.CheckFlashSales(ctx, token.UserID, input.IdempotencyKey, basket(input.Checkout)); lost != nil {
			return resolve(ctx, func(context.Context) (any, error) { return nil, lost })
		}
	}
	return next(ctx)
}

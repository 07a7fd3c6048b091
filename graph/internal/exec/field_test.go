package exec_test

import (
	"context"
	"errors"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/google/uuid"

	"larder/graph/internal/exec"
	"larder/graph/model"
)

// The stubs list two similar products. The second's member price fails, and its stock panics.
type (
	root     struct{ exec.ResolverRoot }
	queries  struct{ exec.QueryResolver }
	products struct{ exec.ProductResolver }
)

func (root) Query() exec.QueryResolver     { return queries{} }
func (root) Product() exec.ProductResolver { return products{} }

func (queries) SimilarProducts(context.Context, uuid.UUID, int, *uuid.UUID) ([]*model.Product, error) {
	return []*model.Product{{Name: "肋"}, {Name: `"腩"`, Sales: 1}}, nil
}

func (products) MemberPrice(_ context.Context, product *model.Product, storeID *uuid.UUID) (*int64, error) {
	if product.Sales > 0 {
		return nil, errors.New("no price")
	}
	if storeID != nil {
		return new(int64(2)), nil
	}
	return new(int64(1)), nil
}

func (products) Available(_ context.Context, product *model.Product, _ *uuid.UUID) (int, error) {
	if product.Sales > 0 {
		panic("no stock")
	}
	return 1, nil
}

func run(t *testing.T, selection string) *graphql.Response {
	t.Helper()
	public := func(ctx context.Context, _ any, next graphql.Resolver) (any, error) { return next(ctx) }
	e := executor.New(exec.NewExecutableSchema(exec.Config{
		Resolvers:  root{},
		Directives: exec.DirectiveRoot{Public: public},
	}))
	e.SetRecoverFunc(func(context.Context, any) error { return errors.New("panicked") })
	ctx := exec.WithParsedArguments(graphql.StartOperationTrace(t.Context()))
	query := `{ list: similarProducts(productId: "1") { ` + selection + ` } }`
	operation, errs := e.CreateOperationContext(ctx, &graphql.RawParams{Query: query})
	if errs != nil {
		t.Fatal(errs)
	}
	respond, ctx := e.DispatchOperation(ctx, operation)
	return respond(ctx)
}

func TestInnerFields(t *testing.T) {
	for name, c := range map[string]struct {
		selection, data string
		errorPaths      []string
	}{
		"a field that is selected twice is written once": {
			selection: "name ... on Product { name again: name }",
			data:      `{"list":[{"name":"肋","again":"肋"},{"name":"\"腩\"","again":"\"腩\""}]}`,
		},
		"each alias has its own arguments, and its own error": {
			selection:  `here: memberPrice there: memberPrice(storeId: "2")`,
			data:       `{"list":[{"here":1,"there":2},{"here":null,"there":null}]}`,
			errorPaths: []string{"list[1].here", "list[1].there"},
		},
		"a panic is an error, and its null spreads upwards": {
			selection:  "available",
			data:       "null",
			errorPaths: []string{"list[1].available"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			response := run(t, c.selection)
			if string(response.Data) != c.data {
				t.Errorf("got %s, want %s", response.Data, c.data)
			}
			if len(response.Errors) != len(c.errorPaths) {
				t.Fatalf("got the errors %v, want them at %v", response.Errors, c.errorPaths)
			}
			for i, err := range response.Errors {
				if err.Path.String() != c.errorPaths[i] {
					t.Errorf("got an error at %s, want one at %s", err.Path, c.errorPaths[i])
				}
			}
		})
	}
}

package graph_test

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"larder/internal/dev/shoptest"
)

// creates matches the names of mutations that add something each time they take effect.
var creates = regexp.MustCompile(`(Create|Add|Claim|Reply|Grant|Apply|Place)$`)

// repeatableWithoutKey says why each of these needs none.
var repeatableWithoutKey = map[string]string{
	"addressCreate":     "it returns the same address if the customer has it already",
	"deliveryTaskClaim": "it changes a task's state",
	"reviewReply":       "it replaces a review's one reply",
}

func (f rootField) takesKey() bool {
	return slices.ContainsFunc(f.inputs(), func(input *ast.FieldDefinition) bool {
		return input.Name == "idempotencyKey" || schema.Types[input.Type.Name()].Fields.ForName("idempotencyKey") != nil
	})
}

func TestEveryMutationThatCreatesTakesAKey(t *testing.T) {
	t.Parallel()
	for _, field := range rootFields() {
		isCreating := field.operation == ast.Mutation && creates.MatchString(field.Name)
		needsKey := isCreating && repeatableWithoutKey[field.Name] == ""
		if needsKey && !field.takesKey() {
			t.Errorf("%s needs an idempotencyKey, or a reason in repeatableWithoutKey", field.Name)
		}
	}
}

func TestARepeatWithTheSameKeyWritesNothing(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	known := examples(shop)
	// A row gets a new ctid whenever it is written.
	contents := func() int {
		return shop.Count(`
			SELECT sum(hashtext(
				query_to_xml(format('SELECT ctid FROM %I ORDER BY 1', tablename), false, false, '')::text
			))::bigint
			FROM pg_tables WHERE schemaname = current_schema()`)
	}

	for _, field := range rootFields() {
		if field.operation != ast.Mutation || field.Arguments.ForName("idempotencyKey") == nil {
			continue
		}
		e := known[field.Name]()
		arguments := maps.Clone(e.arguments)
		arguments["idempotencyKey"] = shop.Unique("key")
		untouched := contents()
		field.call(e.by, arguments).OK()
		once := contents()
		field.call(e.by, arguments).OK()
		if twice := contents(); once == untouched || twice != once {
			t.Errorf("%s: the first call wrote: %t, and the repeat wrote: %t", field.Name, once != untouched, twice != once)
		}
	}
}

func TestAKeyStandsForOneInputAndItsResult(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	create := func(by *shoptest.Client, name string) shoptest.Response {
		input := object{"name": name, "minSpend": 100 * len(name)}
		return by.Mutate(`memberLevelCreate(input: ?, idempotencyKey: "k") { level { id } }`, input)
	}

	create(shop.Owner, "").Refused("INVALID") // which does not use the key up
	codes := shoptest.Concurrently(4, func(int) shoptest.Response { return create(shop.Owner, "Gold") })
	if codes[""] != 4 {
		t.Errorf("four calls at once gave %v, want all to succeed", codes)
	}
	id := create(shop.Owner, "Gold").OK().Text("level.id")
	shop.Anyone.Query("memberLevels { id }").Has("#.id", []string{id})

	create(shop.Owner, "Silver").Refused("KEY_REUSED", "idempotencyKey")
	create(shop.Staff("MARKETING"), "Silver").OK()

	shop.Owner.Mutate("memberLevelDelete(id: ?)", id).OK()
	create(shop.Owner, "Gold").Refused("NOT_FOUND")
}

package graph_test

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"larder/graph"
)

func TestEverythingInTheSchemaIsDescribed(t *testing.T) {
	t.Parallel()
	for name, definition := range schema.Types {
		if definition.BuiltIn {
			continue
		}
		descriptions := map[string]string{name: definition.Description}
		for _, field := range definition.Fields {
			descriptions[name+"."+field.Name] = field.Description
		}
		for _, value := range definition.EnumValues {
			descriptions[name+"."+value.Name] = value.Description
		}
		for what, description := range descriptions {
			if description == "" && !strings.Contains(what, "__") {
				t.Errorf("%s has no description", what)
			}
		}
	}
}

func TestEveryCodeAndStoredValueIsInItsEnum(t *testing.T) {
	t.Parallel()
	renamed := map[string]string{"Code": "UserErrorCode", "TaskStatus": "DeliveryTaskStatus"}
	neverShown := []string{
		"AssetCopies", "AssetMetadata", "BatchStatus", "CredentialKind",
		"LockStatus", "OutboxStatus", "PaymentMethod", "SearchOutcome",
		"AssetPurpose.MINI_PROGRAM_CODE", // nobody uploads one
		// Only the margin's ledger has these, and shows them as steps.
		"PriceSource.ROUNDING", "PriceSource.BONUS",
	}

	for _, file := range []string{"../db/models.go", "../internal/shop/refusal.go"} {
		source, err := os.ReadFile(file)
		constants := regexp.MustCompile(`(?m)^\t\w+ +(\w+) = "(\w+)"$`).FindAllStringSubmatch(string(source), -1)
		if err != nil || len(constants) == 0 {
			t.Fatalf("no constants in %s: %v", file, err)
		}
		for _, constant := range constants {
			name := cmp.Or(renamed[constant[1]], constant[1])
			value := strings.ToUpper(constant[2])
			if slices.Contains(neverShown, name) || slices.Contains(neverShown, name+"."+value) {
				continue
			}
			if enum := schema.Types[name]; enum == nil || enum.EnumValues.ForName(value) == nil {
				t.Errorf("the schema lacks %s.%s, which %s has", name, value, file)
			}
		}
	}
}

// The executor writes an object's fields without looking for an alias that comes twice, which needs one of these.
func TestTheSchemaHasNoInterfaceOrUnion(t *testing.T) {
	t.Parallel()
	for name, definition := range graph.Schema().Types {
		if definition.IsAbstractType() {
			t.Errorf("%s is an interface or a union: see the type object in graph/internal/exec", name)
		}
	}
}

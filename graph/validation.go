package graph

import (
	"github.com/vektah/gqlparser/v2/validator/core"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

const (
	maxValidationErrors = 20
	// maxComparisons is ample for a valid document. It cuts short the search for the conflicts of one that is not.
	maxComparisons = 20_000
)

// validationRules returns the standard rules for one document, made to stop after a few errors.
// A fragment is checked again wherever it is spread, so a short document could have a million errors.
func validationRules() *rules.Rules {
	all := rules.NewDefaultRules()
	bounds := rules.OverlappingFieldsCanBeMergedLimits{MaxComparisons: maxComparisons}
	overlap := rules.NewOverlappingFieldsCanBeMergedRule(bounds)
	all.ReplaceRule(overlap.Name, overlap.RuleFunc)

	found := 0
	for name, rule := range all.GetInner() {
		all.ReplaceRule(name, func(observers *core.Events, addError core.AddErrFunc) {
			rule(observers, func(options ...core.ErrorOption) {
				found++
				if found <= maxValidationErrors {
					addError(options...)
				} else {
					*observers = core.Events{} // the walk goes on, with nothing to check
				}
			})
		})
	}
	return all
}

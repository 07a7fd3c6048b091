package shop

import (
	"slices"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var illegalMoves = promauto.NewCounterVec(prometheus.CounterOpts{
	Name: "larder_illegal_moves_total",
	Help: "Changes of state that were asked for and refused.",
}, []string{"machine", "from", "to"})

// A StateMachine is the table of a thing's legal changes of state.
type StateMachine[State ~string] struct {
	Name  string
	Moves map[State][]State
	// Refusal is returned for a move that is not in the table.
	Refusal *Refusal
}

// Allows reports whether the move is in the table.
func (m StateMachine[State]) Allows(from, to State) bool { return slices.Contains(m.Moves[from], to) }

// Move changes *state, or counts the attempt and refuses it.
func (m StateMachine[State]) Move(state *State, to State) error {
	if !m.Allows(*state, to) {
		illegalMoves.WithLabelValues(m.Name, string(*state), string(to)).Inc()
		return m.Refusal
	}
	*state = to
	return nil
}

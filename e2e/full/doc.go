// Package full holds the slow black-box tests, which break real processes and
// see the shop recover. "make test-full" runs them.
package full

package main

import "testing"

func TestSupported(t *testing.T) {
	for version, want := range map[string]bool{
		"v18.20.8\n": false,
		"v20.18.3\n": false,
		"v20.19.0\n": true,
		"v21.7.3\n":  false,
		"v22.13.0\n": true,
		"v26.1.0\n":  true,
		"":           false,
	} {
		if got := supported(version); got != want {
			t.Errorf("supported(%q) = %t, want %t", version, got, want)
		}
	}
}

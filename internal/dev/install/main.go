// Install fetches a pinned package from conda-forge, once, and prints the
// folder of its programs.
//
//	install NAME=VERSION
package main

import (
	"context"
	"fmt"
	"os"

	"larder/internal/demo/localstack"
	"larder/internal/demo/localstack/conda"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: install NAME=VERSION")
		os.Exit(2)
	}
	bin, err := install(context.Background(), os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, "install:", err)
		os.Exit(1)
	}
	fmt.Println(bin)
}

func install(ctx context.Context, pinned string) (string, error) {
	installer, err := localstack.Installer(ctx, os.Stderr)
	if err != nil {
		return "", err
	}
	return installer.Install(ctx, conda.Env{Package: pinned})
}

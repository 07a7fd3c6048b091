// Withnode runs a command with Node.js and npm on its PATH: the machine's own
// if they are new enough, or else a pinned pair from conda-forge.
//
//	withnode npm ci
package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"larder/internal/demo/localstack"
	"larder/internal/demo/localstack/conda"
)

var nodeEnv = conda.Env{Package: "nodejs=24.16.0"}

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: withnode COMMAND [ARGUMENT...]")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "withnode:", err)
		os.Exit(1)
	}
}

// run becomes the command, and so returns only on failure.
func run(ctx context.Context, command []string) error {
	if !haveNode(ctx) {
		if err := installNode(ctx); err != nil {
			return fmt.Errorf("%w\nInstall Node.js 24 with npm, or put micromamba on the PATH, and run again", err)
		}
	}
	program, err := exec.LookPath(command[0])
	if err != nil {
		return err
	}
	return syscall.Exec(program, command, os.Environ())
}

func haveNode(ctx context.Context) bool {
	if _, err := exec.LookPath("npm"); err != nil {
		return false
	}
	version, err := exec.CommandContext(ctx, "node", "--version").Output()
	return err == nil && supported(string(version))
}

// supported follows "engines" in web/package.json.
func supported(version string) bool {
	var major, minor int
	if _, err := fmt.Sscanf(version, "v%d.%d", &major, &minor); err != nil {
		return false
	}
	return major == 20 && minor >= 19 || major == 22 && minor >= 13 || major >= 24
}

func installNode(ctx context.Context) error {
	installer, err := localstack.Installer(ctx, os.Stderr)
	if err != nil {
		return err
	}
	bin, err := installer.Install(ctx, nodeEnv)
	if err != nil {
		return err
	}
	return os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
}

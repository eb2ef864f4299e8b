package confine

import (
	"cmp"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// homeToolchains are where version managers and package managers install, below the home. None holds a credential.
var homeToolchains = strings.Fields(`.pyenv .python-version .local/lib .local/bin .local/pipx .virtualenvs .conda/envs Library/Python
	.local/share/uv/python .local/share/uv/tools .local/share/pipx .local/share/virtualenvs .cache/pypoetry/virtualenvs
	.asdf .tool-versions .local/share/mise .config/mise/config.toml .nix-profile .linuxbrew
	.rustup .cargo/bin .cargo/registry .cargo/git .cargo/config.toml go/bin go/pkg/mod sdk
	.nvm .volta .bun/bin .deno/bin .local/share/fnm .local/share/pnpm .node_modules node_modules
	.sdkman .jdks .m2/repository .gradle/caches .konan .dotnet/tools .nuget/packages
	.rbenv .rvm .gem/ruby .local/share/gem/ruby perl5 .luarocks .ghcup .cabal/packages .cabal/store .opam .julia .juliaup .choosenim .nimble/pkgs2`)

// toolchainVariables name the folder of a toolchain.
var toolchainVariables = strings.Fields(`PYENV_ROOT VIRTUAL_ENV CONDA_PREFIX PYTHONUSERBASE GOROOT JAVA_HOME NVM_DIR VOLTA_HOME
	RBENV_ROOT GEM_HOME ASDF_DIR ASDF_DATA_DIR DOTNET_ROOT`)

// searchVariables list folders of libraries, which may be the user's own code.
var searchVariables = strings.Fields(`PYTHONPATH NODE_PATH CLASSPATH PERL5LIB RUBYLIB GEM_PATH
	CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH`)

// besideBin is what programs keep beside their folder "bin". The rest there may be a credential, as in .cargo.
var besideBin = strings.Fields(`lib lib64 libexec include share etc conf ssl pkg src envs VERSION go.env pyvenv.cfg release jmods`)

func homeDir() string {
	home, err := os.UserHomeDir()
	if err != nil {
		if account, err := user.Current(); err == nil {
			home = account.HomeDir
		}
	}
	home, _ = filepath.Abs(cmp.Or(home, "/")) // the roster has found the working directory
	return RealPath(home)
}

// userFolder is what a variable says, or else a folder in the home.
func userFolder(variable, home, otherwise string) string {
	return cmp.Or(os.Getenv(variable), filepath.Join(home, otherwise))
}

func listedIn(variables ...string) (folders []string) {
	for _, name := range variables {
		folders = append(folders, filepath.SplitList(os.Getenv(name))...)
	}
	return slices.DeleteFunc(folders, func(path string) bool { return !filepath.IsAbs(path) })
}

// toolchains lists the folders and files of the programs that the user has installed, without links.
// It includes those that are missing, since a run that has looked there must be done again once they are not.
func toolchains(home string) (found []string) {
	candidates := listedIn(toolchainVariables...)
	for _, name := range homeToolchains {
		candidates = append(candidates, filepath.Join(home, name))
	}
	cargo := userFolder("CARGO_HOME", home, ".cargo")
	candidates = append(candidates, filepath.Join(cargo, "registry"), filepath.Join(cargo, "git"), filepath.Join(cargo, "config.toml"))
	candidates = append(candidates, userFolder("RUSTUP_HOME", home, ".rustup"), goModules(home))
	for _, programs := range programsAtHome(home) {
		candidates = append(candidates, programs)
		prefix := filepath.Dir(programs)
		if filepath.Base(programs) != "bin" || prefix == home || prefix == filepath.Join(home, ".local") {
			continue
		}
		for _, name := range besideBin {
			candidates = append(candidates, filepath.Join(prefix, name))
		}
	}
	for _, path := range candidates {
		if resolved := RealPath(path); !paths.IsWithin(home, resolved) {
			found = append(found, resolved)
			if paths.IsWithin(path, home) {
				found = append(found, path) // it may be a link, which is then on the way
			}
		}
	}
	return found
}

// programsAtHome are the folders of the PATH that are in the home, and what their links lead to.
func programsAtHome(home string) (found []string) {
	for _, dir := range listedIn("PATH") {
		if dir = RealPath(dir); !paths.IsWithin(dir, home) {
			continue
		}
		found = append(found, dir)
		entries, _ := os.ReadDir(dir) // it need not exist
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink == 0 {
				continue
			}
			program := RealPath(filepath.Join(dir, entry.Name()))
			if folder := filepath.Dir(program); filepath.Base(folder) == "bin" || filepath.Base(folder) == "libexec" {
				found = append(found, folder)
			} else { // it may lie among documents
				found = append(found, program, filepath.Join(folder, "lib"))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

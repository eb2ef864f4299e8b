package confine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// passedVariables are what programs need to find their own parts. The locale's LC_ variables are passed too.
var passedVariables = strings.Fields(`PATH LANG LANGUAGE TZ
	CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS SDKROOT DEVELOPER_DIR PKG_CONFIG_PATH
	PYENV_VERSION PYTHONHOME PYTHONUTF8 PYTHONIOENCODING PYTHONHASHSEED PYTHONDONTWRITEBYTECODE NODE_OPTIONS RBENV_VERSION
	GOFLAGS GOTOOLCHAIN GOEXPERIMENT GO111MODULE GOAMD64 CGO_ENABLED RUSTUP_TOOLCHAIN RUSTFLAGS
	SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT APPDATA LOCALAPPDATA PROGRAMFILES PROGRAMDATA INCLUDE LIB WINEPREFIX`)

// networkVariables tell how packages are fetched. One with a password in it is passed only if it is named.
var networkVariables = strings.Fields(`HTTP_PROXY HTTPS_PROXY NO_PROXY http_proxy https_proxy no_proxy
	SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS CARGO_HTTP_CAINFO GOSUMDB GONOSUMDB GOPRIVATE GONOPROXY`)

// Variables lists, in order, those of the user's that a solver gets, with their values. named are more of them.
func (s *Site) Variables(named []string) (variables []string) {
	names := slices.Concat(passedVariables, toolchainVariables, searchVariables, named)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "LC_") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if value, isSet := os.LookupEnv(name); isSet && !slices.Contains(placeVariables, name) {
			variables = append(variables, name+"="+value)
		}
	}
	return variables
}

// placeVariables are ours or the shell's to set, even if a command names them.
var placeVariables = []string{"HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP", "PWD", "OLDPWD"}

// Withheld lists the user's variables that are not among those of a solver.
func (s *Site) Withheld(variables []string) (names []string) {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		isGiven := slices.Contains(variables, variable) || slices.Contains(placeVariables, name) || slices.Contains(networkVariables, name)
		if !isGiven && !s.opts.Unconfined {
			names = append(names, name)
		}
	}
	return names
}

// sharedVariables are the same for all views. They say where packages come from and where they are kept, which changes no answer.
func (s *Site) sharedVariables() (variables []string) {
	for _, name := range networkVariables {
		if value := os.Getenv(name); value != "" && !strings.Contains(value, "@") {
			variables = append(variables, name+"="+value)
		}
	}
	for name, folder := range cacheFolders {
		variables = append(variables, name+"="+filepath.Join(s.cache, filepath.FromSlash(folder)))
	}
	return append(variables,
		"GOPROXY="+goProxy(s.home),
		"GO_TELEMETRY_CHILD=2", // or each new home would start a process that outlives the run
		"RUSTUP_HOME="+userFolder("RUSTUP_HOME", s.home, ".rustup"),
	)
}

const javaOptions = "JAVA_TOOL_OPTIONS"

// environment adds our variables to the user's. One of the user's wins, since it has been named.
func (v *View) environment(users []string) []string {
	site := v.scope.site
	if site.opts.Unconfined {
		return append(os.Environ(), site.mark())
	}
	home, temporary := v.Path(site.home), v.temporary()
	own := []string{
		"HOME=" + home, "TMPDIR=" + temporary, "CARGO_BUILD_BUILD_DIR=" + v.times.cargoBuildDir(),
		fmt.Sprint("CGO_CPPFLAGS=-DBATCH_RUN=", v.times.now.UnixNano()),                                         // or Go's cache would miss a change to a header outside the package
		fmt.Sprintf(`%s=-XX:-UsePerfData "-Duser.home=%s" "-Djava.io.tmpdir=%s"`, javaOptions, home, temporary), // Java ignores the usual variables
	}
	if filepath.Separator != '/' {
		own = append(own, "USERPROFILE="+home, "TMP="+temporary, "TEMP="+temporary)
	}
	own = slices.DeleteFunc(append(own, site.variables...), func(variable string) bool {
		prefix := variable[:strings.IndexByte(variable, '=')+1]
		return slices.ContainsFunc(users, func(other string) bool { return strings.HasPrefix(other, prefix) })
	})
	return slices.Concat(users, own, []string{site.mark()})
}

// withoutJavaNotice drops the line by which Java reports our options.
func withoutJavaNotice(message string) string {
	for {
		before, rest, found := strings.Cut(message, "Picked up "+javaOptions+": -XX:-UsePerfData ")
		if !found {
			return message
		}
		_, after, _ := strings.Cut(rest, "\n")
		message = before + after
	}
}

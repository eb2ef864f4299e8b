package confine

import (
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// cacheFolders are where toolchains are told to keep their work and their packages, below our cache.
// XDG_CACHE_HOME is not among them, or a solver could keep its answers there.
var cacheFolders = map[string]string{
	"GOCACHE": "go/build", "GOPATH": "go", "GOMODCACHE": "go/pkg/mod", "CARGO_HOME": "cargo", "GRADLE_USER_HOME": "gradle",
	"npm_config_cache": "npm", "PIP_CACHE_DIR": "pip", "UV_CACHE_DIR": "uv", "DENO_DIR": "deno",
	"ZIG_GLOBAL_CACHE_DIR": "zig", "CCACHE_DIR": "ccache",
}

// openCache returns a folder that lasts only as long as scratch, if the user has no cache that we can write to.
func openCache(project, scratch string) string {
	if user, err := os.UserCacheDir(); err == nil {
		all := filepath.Join(RealPath(user), "puzzlebatch")
		if dir := filepath.Join(all, "project-"+project); os.MkdirAll(dir, 0o700) == nil && markUsed(dir) == nil {
			dropUnused(all, "project-*")
			dropUnused(dir, cargoBuilds+"*")
			return dir
		}
	}
	dir := filepath.Join(scratch, "cache")
	_ = os.Mkdir(dir, 0o700) // making a view fails too
	return dir
}

func markUsed(dir string) error { return os.Chtimes(dir, time.Now(), time.Now()) }

func dropUnused(dir, glob string) {
	const kept = 30 * 24 * time.Hour
	entries, _ := os.ReadDir(dir) // they only take room
	for _, entry := range entries {
		fits, _ := filepath.Match(glob, entry.Name())
		if info, err := entry.Info(); fits && err == nil && time.Since(info.ModTime()) > kept {
			_ = removeAll(filepath.Join(dir, entry.Name()))
		}
	}
}

// goSetting is what "go env" would say, unless that is the default.
func goSetting(name string) string {
	config, _ := os.UserConfigDir()
	file, _ := os.ReadFile(cmp.Or(os.Getenv("GOENV"), filepath.Join(config, "go", "env"))) // most have none
	_, rest, _ := strings.Cut("\n"+string(file), "\n"+name+"=")
	value, _, _ := strings.Cut(rest, "\n")
	return cmp.Or(os.Getenv(name), strings.TrimSpace(value))
}

func goModules(home string) string {
	workspace, _, _ := strings.Cut(goSetting("GOPATH"), string(filepath.ListSeparator))
	return cmp.Or(goSetting("GOMODCACHE"), filepath.Join(cmp.Or(workspace, filepath.Join(home, "go")), "pkg", "mod"))
}

// goProxy has the modules that the user has fetched come first. Go keeps them in a proxy's layout.
func goProxy(home string) string {
	folder := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(goModules(home)), "cache/download")}
	fetched := strings.ReplaceAll(folder.String(), ",", "%2C")
	proxy := cmp.Or(goSetting("GOPROXY"), "https://proxy.golang.org,direct")
	if strings.Contains(proxy, "@") { // a password
		return fetched
	}
	return fetched + "," + proxy
}

func (s *Site) cargoHome() string { return filepath.Join(s.cache, cacheFolders["CARGO_HOME"]) }

// linkCrates gives our home of Cargo the user's settings and the crates that the user has fetched.
// Cargo has no second place to look, and has to write beside them.
func (s *Site) linkCrates() {
	users := RealPath(userFolder("CARGO_HOME", s.home, ".cargo"))
	for _, shared := range []string{"config.toml", "registry/index", "registry/cache", "git/db"} {
		// Cargo fetches whatever could not be linked.
		_ = filepath.WalkDir(filepath.Join(users, shared), func(path string, entry fs.DirEntry, err error) error {
			below, _ := paths.Below(users, path)
			own := filepath.Join(s.cargoHome(), below)
			if err != nil || entry.IsDir() || stampOf(own).Changed >= stampOf(path).Changed {
				return err
			}
			_ = os.MkdirAll(filepath.Dir(own), 0o700)
			_ = os.Remove(own)
			return os.Symlink(path, own)
		})
	}
}

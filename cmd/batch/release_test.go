//go:build linux

package main

import (
	"net/mail"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestAReleaseHasItsLicencesAndAMaintainer(t *testing.T) {
	config := readFile(t, inRepository(t, ".goreleaser.yaml"))
	if n := strings.Count(config, "src: .manuals/THIRD_PARTY_LICENSES"); n != 2 {
		t.Errorf("the licences are packed %d times; want them in the archives and the .deb", n)
	}
	maintainer := regexp.MustCompile(`maintainer: ([^#\n]*)`).FindStringSubmatch(config)[1]
	if address, err := mail.ParseAddress(maintainer); err != nil || address.Name == "" {
		t.Errorf("the maintainer %q is not Name <address>", maintainer)
	}
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		return
	}
	out, status := shell(t, t.TempDir(), "sh '"+inRepository(t, ".ci/licenses")+"' all && cat all")
	for _, want := range []string{"==== Go: LICENSE", "==== github.com/spf13/cobra@", "mousetrap@", "Apache License"} {
		if status != 0 || !strings.Contains(out, want) {
			t.Errorf("want %q in %.300s", want, out)
		}
	}
}

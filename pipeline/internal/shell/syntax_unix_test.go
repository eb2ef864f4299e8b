//go:build unix

package shell

import (
	"os"
	"slices"
	"testing"
	"time"
)

func TestAValueIsOneWordWhereverItStands(t *testing.T) {
	const value = `a  * "b" $c`
	for line, want := range map[string]string{
		`printf '<%s>' {day} "x{day}" 'x{day}'`:         "<" + value + "><x" + value + "><x" + value + ">",
		`printf '<%s>' "$(printf %s, {day} '{day}')"`:   "<" + value + "," + value + ",>",
		`printf '<%s>' "it's" {day} # it's`:             "<it's><" + value + ">",
		"# it's\nprintf '<%s>' {day} '{{day}}' ${day}x": "<" + value + "><{day}><x>",
		"cat <<END\nit's {day}\nEND":                    "it's " + value + "\n",
	} {
		c, err := Parse(line)
		if err != nil {
			t.Fatal(err)
		}
		run, err := c.Run(t.Context(), Launch{Spawn: os.StartProcess, Timeout: time.Minute, Value: func(string) string { return value }})
		if err != nil || run.Stdout != want {
			t.Errorf("%s: got %q%s and %v, want %q", line, run.Stdout, run.Stderr, err, want)
		}
	}
}

func TestWords(t *testing.T) {
	t.Setenv("LIB", "/lib")
	got := Words(`A=b cc -I"$LIB"/x 'my file.c' a\ b>out`)
	if want := []string{"b", "cc", "-I/lib/x", "my file.c", "a b", "out"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`cat {} '{text}' "$(echo '{day}')" <<E` + "\n'{{}}'\nE")
	f.Fuzz(func(t *testing.T, line string) {
		Words(line)
		if c, err := Parse(line); err == nil && len(Placeholders(line)) == 0 && len(c.names) > 0 {
			t.Errorf("%q has gained placeholders: %q", line, c.script)
		}
	})
}

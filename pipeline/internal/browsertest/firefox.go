package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// Firefox opens a blank page in a Firefox of the test's own, which takes seconds to start.
func Firefox(tb testing.TB) *Page {
	tb.Helper()
	program := find(tb, "firefox-esr")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(tb.Context()), lifetime)
	tb.Cleanup(cancel)
	f := &firefox{ctx: ctx}
	p := &Page{tb: tb, driver: f, ctx: ctx, downloads: tb.TempDir()}

	// Not tb.TempDir: the browser's children may still write here as the test ends.
	profile, err := os.MkdirTemp("", "firefox") //nolint:usetesting // see above
	p.must(err)
	// The panel of downloads would take the focus from the page.
	p.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("browser.download.alwaysOpenPanel", false);`), 0o600))
	cmd := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	p.must(cmd.Start())
	tb.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // it was killed
		os.RemoveAll(profile)
		f.thrown.report(tb)
	})

	p.must(f.connect(profile))
	tb.Cleanup(func() { _ = f.conn.CloseNow() })
	p.must(f.startSession(p.downloads))
	p.Resize(width, height)
	return p
}

// firefox speaks WebDriver BiDi: https://w3c.github.io/webdriver-bidi/.
type firefox struct {
	ctx    context.Context
	conn   *websocket.Conn
	tab    string
	calls  int
	thrown pageErrors
}

// An object is the parameters of a command.
type object map[string]any

func (f *firefox) connect(profile string) error {
	var server struct {
		Host string `json:"ws_host"`
		Port int    `json:"ws_port"`
	}
	listening := eventually(func() bool {
		data, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return err == nil && json.Unmarshal(data, &server) == nil
	})
	if !listening {
		return errors.New("firefox did not start")
	}
	conn, _, err := websocket.Dial(f.ctx, fmt.Sprintf("ws://%s:%d/session", server.Host, server.Port), nil)
	if err != nil {
		return err
	}
	conn.SetReadLimit(-1)
	f.conn = conn
	return nil
}

func (f *firefox) startSession(downloads string) error {
	var tab struct{ Context string }
	err := errors.Join(
		f.call("session.new", object{"capabilities": object{}}, nil),
		f.call("browsingContext.create", object{"type": "tab"}, &tab),
		f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil),
		f.call("browser.setDownloadBehavior", object{"downloadBehavior": object{"type": "allowed", "destinationFolder": downloads}}, nil),
	)
	f.tab = tab.Context
	return err
}

// call sends a command and reads up to its answer, which it decodes into result unless that is nil.
func (f *firefox) call(method string, params object, result any) error {
	f.calls++
	if err := wsjson.Write(f.ctx, f.conn, object{"id": f.calls, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var reply struct {
			Type, Message string
			Result        json.RawMessage
			Params        struct{ Type, Text string }
		}
		if err := wsjson.Read(f.ctx, f.conn, &reply); err != nil {
			return err
		}
		switch {
		case reply.Type == "event":
			if reply.Params.Type == "javascript" {
				f.thrown.add(reply.Params.Text)
			}
		case reply.Type == "error":
			return fmt.Errorf("%s: %s", method, reply.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

func (f *firefox) open(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) evaluate(script string) (string, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": script, "target": object{"context": f.tab}, "awaitPromise": true}, &outcome)
	if outcome.ExceptionDetails != nil {
		return "", errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result.Value, err
}

func (f *firefox) perform(device string, actions []object) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) drag(path []Point) error {
	move := func(to Point) object { return object{"type": "pointerMove", "x": to.X, "y": to.Y} }
	actions := []object{move(path[0]), {"type": "pointerDown", "button": 0}}
	for _, to := range path[1:] {
		actions = append(actions, move(to))
	}
	return f.perform("pointer", append(actions, object{"type": "pointerUp", "button": 0}))
}

// webDriverKeys has WebDriver's codes for the keys that are not characters.
var webDriverKeys = map[string]string{
	kb.Backspace: "\ue003", kb.Tab: "\ue004", kb.Enter: "\ue006", kb.Control: "\ue009", kb.Escape: "\ue00c", kb.End: "\ue010", kb.Home: "\ue011",
	kb.ArrowLeft: "\ue012", kb.ArrowUp: "\ue013", kb.ArrowRight: "\ue014", kb.ArrowDown: "\ue015", kb.Delete: "\ue017",
}

func keyAction(action, key string) object {
	if code, ok := webDriverKeys[key]; ok {
		key = code
	}
	return object{"type": action, "value": key}
}

func (f *firefox) keys(keys string, control bool) error {
	var actions []object
	for _, key := range keys {
		actions = append(actions, keyAction("keyDown", string(key)), keyAction("keyUp", string(key)))
	}
	if control {
		actions = append([]object{keyAction("keyDown", kb.Control)}, append(actions, keyAction("keyUp", kb.Control))...)
	}
	return f.perform("key", actions)
}

func (f *firefox) resize(width, height int) error {
	return f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}}, nil)
}

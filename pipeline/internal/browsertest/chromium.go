package browsertest

import (
	"context"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// shared is the one Chromium of a test binary, started by the first test that needs it.
var shared struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

// Main is the TestMain of a package that calls Chromium. It closes the browser after the tests.
func Main(m *testing.M) {
	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
}

func startChromium(program string) {
	// Each of these would start a process for every page.
	const unused = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-features", unused))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	shared.stop = stop
	shared.ctx, _ = chromedp.NewContext(allocator)
	shared.err = chromedp.Do(shared.ctx)
}

// Chromium opens a blank page in the shared Chromium.
func Chromium(tb testing.TB) *Page {
	tb.Helper()
	program := find(tb, "chromium")
	shared.once.Do(func() { startChromium(program) })
	p := &Page{tb: tb, downloads: tb.TempDir()}
	p.must(shared.err)

	var thrown pageErrors
	tb.Cleanup(func() { thrown.report(tb) })
	ctx, cancel := context.WithTimeout(shared.ctx, lifetime)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithNewBrowserContext(), chromedp.WithListener(func(event any) {
		if exception, ok := event.(*runtime.EventExceptionThrown); ok {
			thrown.add((&chromedp.ExceptionError{ExceptionDetails: exception.ExceptionDetails}).Error())
		}
	}))
	tb.Cleanup(cancel)
	p.ctx, p.driver = ctx, chromium{ctx}

	p.Resize(width, height)
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, BrowserContextID: chromedp.FromContext(ctx).BrowserContextID, DownloadPath: p.downloads,
	})
	p.must(err)
	return p
}

type chromium struct{ ctx context.Context }

func (c chromium) open(url string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(url))
}

func (c chromium) evaluate(script string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (c chromium) drag(path []Point) error {
	mouse := func(event input.DispatchMouseEventType, at Point) chromedp.Action[chromedp.Void] {
		return chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1))
	}
	steps := []chromedp.Action[chromedp.Void]{mouse(input.DispatchMouseEventTypeMousePressed, path[0])}
	for _, at := range path[1:] {
		steps = append(steps, mouse(input.DispatchMouseEventTypeMouseMoved, at))
	}
	return chromedp.Do(c.ctx, append(steps, mouse(input.DispatchMouseEventTypeMouseReleased, path[len(path)-1]))...)
}

func (c chromium) keys(keys string, control bool) error {
	if control {
		return chromedp.Do(c.ctx, chromedp.KeyEvent(keys, chromedp.KeyModifiers(kb.ModifierCtrl)))
	}
	return chromedp.Do(c.ctx, chromedp.KeyEvent(keys))
}

func (c chromium) resize(width, height int) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(int64(width), int64(height)))
}

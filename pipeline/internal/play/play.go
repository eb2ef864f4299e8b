// Package play serves the page on which one watches and steers the automata.
//
// The page holds a scene, and asks for one generation of it at a time. The scene
// is written as a scenario and opened as a run would open it, so a saved one gives
// the board on the screen. Nothing is computed unless the page asks.
package play

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
)

// Serve opens the one path of cfg, if it has one, and serves the page on the loopback
// address until ctx ends. A port of 0 is any. ready is given the page's address, with its secret.
func Serve(ctx context.Context, cfg pipeline.Config, port uint16, ready func(address string)) error {
	s, err := newServer(ctx, cfg)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return err
	}
	secret := rand.Text()
	web := &http.Server{
		Handler:           guard(secret, s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	defer web.Close()
	stop := context.AfterFunc(ctx, func() { _ = web.Close() })
	defer stop()
	ready("http://" + listener.Addr().String() + "/" + secret + "/")
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return context.Cause(ctx)
}

package play

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"strings"
)

// guard lets in only the page itself. The secret keeps out those who only know the port,
// the host a name that has been pointed at us, and the origin other pages.
func guard(secret string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+secret, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")

		host := (&url.URL{Host: r.Host}).Hostname() // the port may be that of a tunnel
		origin := r.Header.Get("Origin")
		given, _, whole := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case host != "127.0.0.1" && host != "localhost" && host != "::1", origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This page is only for the browser that it was opened in.", http.StatusForbidden)
		case !whole || subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 0:
			http.Error(w, "Use the whole address that the command has printed.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

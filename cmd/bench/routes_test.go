package main

import (
	"path/filepath"
	"testing"

	"code-mcp/internal/testrepo"
)

const application = `
-- server.js --
const express = require('express')
const app = express()
function show(req, res) {}
function remove(req, res) {}
app.get('/api/items/:id', show)
app.delete('/api/items/:id', remove)
-- web/page.js --
fetch('/api/items/12')
fetch('/api/gone')
-- api.yaml --
servers:
  - url: "{server}/api"
paths:
  /items/{item}:
    parameters: []
    get: {}
  /users:
    post: {}
-- routes.txt --
GET /api/items/:id show
DELETE /api/items/:id destroy
`

func TestRoutesAgainstAListing(t *testing.T) {
	repo := testrepo.New(t, application)
	testrepo.Commit(t, repo)
	prints(t, routesCommand(), []string{repo, "--listing", filepath.Join(repo, "api.yaml")}, "2 50.00% 2 50.00%")
	prints(t, routesCommand(), []string{repo, "--listing", filepath.Join(repo, "routes.txt")}, "2 50.00% 2 100.00%")
	prints(t, routesCommand(), []string{repo, "--calls", `fetch\(`, "--from", "^web/"}, "2 50.00% 50.00%")
}

func FuzzListings(f *testing.F) {
	f.Add([]byte("GET /a/:id show\r\n"))
	f.Add([]byte(`{"basePath": "/v1", "paths": {"/a": {"get": {}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		plain, _ := plainRoutes(data)
		described, _ := openAPIRoutes(data)
		for _, r := range append(plain, described...) {
			if !isMethod(r.method) {
				t.Errorf("%q has no method", r)
			}
		}
	})
}

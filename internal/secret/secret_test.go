package secret

import "testing"

func TestHolds(t *testing.T) {
	const key = "-----BEGIN RSA PRIVATE KEY-----\nAAAA\n"
	for _, c := range []struct {
		file, text string
		want       bool
	}{
		{".env", "", true}, {"api/.env.production", "", true}, {"prod.env", "", true}, {".npmrc", "", true},
		{"config/master.key", "", true}, {".aws/credentials", "", true}, {"config/Secrets.yml", "", true},
		{"gcp-credentials.json", "", true}, {"tls/server.pem", key, true}, {"deploy", key, true}, {"account.json", key, true},
		{".env.example", "", false}, {"credentials.go", "", false}, {"env.py", "", false}, {"id_rsa.pub", "", false},
		{"tls/chain.pem", "-----BEGIN CERTIFICATE-----", false}, {"pem_test.go", key, false}, {"docs/secrets.md", "", false},
	} {
		if got := Holds(c.file, c.text); got != c.want {
			t.Errorf("%s: got %v", c.file, got)
		}
	}
}

func TestMask(t *testing.T) {
	for line, want := range map[string]string{
		"TOKEN=abc":                "TOKEN=<hidden>",
		`export TOKEN="a=b"`:       "export TOKEN=<hidden>",
		`  "password": "hunter2",`: `  "password": <hidden>`,
		"# OLD=abc":                "<hidden>",
		"machine a password b":     "<hidden>",
		"c2VjcmV0IQ==":             "<hidden>",
		`c2VjcmV0ISE="`:            "<hidden>",
		"":                         "",
	} {
		if got := Mask(line); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

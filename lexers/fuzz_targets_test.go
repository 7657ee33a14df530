package lexers

import "testing"

func FuzzProtobuf(f *testing.F)   { fuzz(f, "protobuf") }
func FuzzGraphQL(f *testing.F)    { fuzz(f, "graphql") }
func FuzzPrisma(f *testing.F)     { fuzz(f, "prisma") }
func FuzzSQL(f *testing.F)        { fuzz(f, "sql") }
func FuzzTerraform(f *testing.F)  { fuzz(f, "terraform") }
func FuzzDockerfile(f *testing.F) { fuzz(f, "dockerfile") }
func FuzzMakefile(f *testing.F)   { fuzz(f, "make") }
func FuzzCSS(f *testing.F)        { fuzz(f, "css") }
func FuzzTemplate(f *testing.F)   { fuzz(f, "html", "twig", "gotemplate") }
func FuzzAngular(f *testing.F)    { fuzz(f, "angular") }
func FuzzRazor(f *testing.F)      { fuzz(f, "razor") }
func FuzzShell(f *testing.F)      { fuzz(f, "shell") }
func FuzzLua(f *testing.F)        { fuzz(f, "lua") }
func FuzzScala(f *testing.F)      { fuzz(f, "scala") }
func FuzzGroovy(f *testing.F)     { fuzz(f, "groovy") }
func FuzzElixir(f *testing.F)     { fuzz(f, "elixir") }
func FuzzZig(f *testing.F)        { fuzz(f, "zig") }
func FuzzPowerShell(f *testing.F) { fuzz(f, "powershell") }
func FuzzPerl(f *testing.F)       { fuzz(f, "perl") }
func FuzzR(f *testing.F)          { fuzz(f, "r") }
func FuzzObjectiveC(f *testing.F) { fuzz(f, "objc") }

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

package bind

import "code-mcp/lexers/binding"

// project returns the folder of the file's project, or "" if that is not known.
func (u *unit) project() string {
	if projects, ok := u.resolver.(binding.Projects); ok {
		return projects.Project(u.file.Path)
	}
	return ""
}

// nearest returns those of the declarations that are in the file's own project,
// or all of them if none is.
func (u *unit) nearest(decls []decl) []decl {
	if len(decls) < 2 {
		return decls
	}
	own := u.project()
	return keep(decls, func(d decl) bool { return d.u.project() == own })
}

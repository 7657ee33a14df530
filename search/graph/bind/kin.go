package bind

// What a trace has tied together must keep one name. How those members are exposed says
// what else may still stand for them.

import (
	"slices"
)

// A Kin is the places that must keep one name.
type Kin struct {
	t     *Trace
	sites []*site
	root  *site
	Exposure
}

// KinOf returns the places that are tied to one.
func (t *Trace) KinOf(at Place) *Kin {
	k := &Kin{t: t, root: t.site(at).root()}
	for _, s := range t.sites {
		if s.root() == k.root {
			k.sites = append(k.sites, s)
			k.add(s.Exposure)
		}
	}
	return k
}

// Has reports whether a place is one of them.
func (k *Kin) Has(at Place) bool { return k.t.sites[at] != nil && k.t.sites[at].root() == k.root }

// HasRole reports whether one of them has a role.
func (k *Kin) HasRole(role SiteRole) bool {
	return slices.ContainsFunc(k.sites, func(s *site) bool { return s.role == role })
}

// Offers reports whether one of the types or objects that have the member has this one too.
func (k *Kin) Offers(name string) bool {
	return slices.ContainsFunc(k.sites, func(s *site) bool {
		return slices.ContainsFunc(s.holders, func(holder *shape) bool { return holder.has(name) })
	})
}

// MayMeet reports whether the member or key at a place, which is not one of them, may stand
// for one where the flows could not be followed, or one of them for it. With blind, that
// may be anywhere.
func (k *Kin) MayMeet(at Place, blind bool) bool {
	other := k.t.sites[at]
	k.t.b.steps = 0
	return slices.ContainsFunc(k.sites, func(own *site) bool {
		return own.home != nil && (k.t.mayStandFor(own, other, blind) || k.t.mayStandFor(other, own, blind))
	})
}

// mayStandFor reports whether the object with one member may be taken for that with another.
func (t *Trace) mayStandFor(given, wanted *site, blind bool) bool {
	isHidden := func(s *site) bool { return all(t.named(s.home), func(m property) bool { return m.isInner }) }
	mayArrive := blind || given.Ways&Lost != 0 && wanted.Ways&Found != 0 || given.Ways&strayed != 0 && wanted.role == Declared ||
		wanted.Ways&adopted != 0 && !given.isTyped
	if given.role != Key || wanted.role != Declared {
		return mayArrive && !isHidden(given) && !isHidden(wanted) &&
			slices.ContainsFunc(given.holders, func(holder *shape) bool { return t.fits(holder, wanted.home) })
	}
	// A key of no known type is there for whoever takes its object, be that a test that holds
	// a part of an object against the whole, or code that is not seen.
	isLoose := !given.isTyped && given.Ways&(Lost|Handed|tested) == Lost || given.Ways == 0 && given.isAlone
	isLoose = isLoose && !wanted.home.is(symbol) // an enum, or a class itself
	return (mayArrive || isLoose) && (given.File.Test || !isHidden(wanted)) && slices.ContainsFunc(wanted.holders, func(holder *shape) bool {
		isWhole := t.fits(given.home, holder) && slices.ContainsFunc(holder.properties, func(m property) bool { return !m.isOptional })
		return isWhole || given.home.resembles(holder) && !t.differ(given.home, holder, t.name)
	})
}

// IsAlone reports whether no other type or object has a member of the name.
func (k *Kin) IsAlone() bool {
	for _, s := range k.t.sites {
		if (s.role == Declared || s.role == Key) && s.root() != k.root {
			return false
		}
	}
	return true
}

// MayBeMeantBy reports whether a use that stands for no symbol may still reach the member:
// it is of a table that the member's object may be, or of a type without a name that
// only a dependency leads to.
func (k *Kin) MayBeMeantBy(m Meaning) bool {
	if followed, ok := m.Followed(); ok && m.IsUnknown() {
		return slices.ContainsFunc(followed.found.choices(), func(v *value) bool { return v.is(deferred) && !v.scope.u.file.Installed() })
	}
	return k.Ways&Picked != 0 && slices.ContainsFunc(m.found.choices(), func(v *value) bool { return v.is(intersection) })
}

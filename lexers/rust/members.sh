#!/bin/sh
# Prints members.txt, from the documentation that rustup has installed.
cd "$(rustc --print sysroot)/share/doc/rust/html" || exit
export LC_ALL=C
{
	grep -rhoE 'id="(ty)?method\.\w+' std core alloc proc_macro test | sed 's/.*\.//; s/$/()/'
	grep -rhoE --exclude-dir=type_info 'id="structfield\.[a-z]\w*' std core alloc test/bench | sed 's/.*\.//'
} | sort -u

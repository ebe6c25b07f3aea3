# Join the public headers among the arguments into out.h.txt, and the sources into out.c.txt.
# Add each file read to out.d. This relies on the layout that clang-format gives: a declaration at
# file scope starts in the first column.

# The name that a line declares at file scope, or "".
function declared(line) {
	if (line !~ /^[A-Za-z_]/ || line ~ /^extern "C"/)
		return ""
	gsub(/__attribute__\(\([^)]*\)\)+/, "", line)
	if (!sub(/ *[([={;,].*/, "", line))
		return ""
	sub(/.*[ *]/, "", line)
	return line ~ /^(enum|struct|union)$/ ? "" : line
}

function add(line) {
	if (part == "header")
		header = header line "\n"
	else
		print line > (out ".c.txt")
}

function define_until_the_end(name) {
	undefines = undefines "#undef " name "\n"
}

# Give what a source keeps to itself another name, if an earlier source has used this one.
function keep_apart(path, line,    name) {
	name = declared(line)
	if (name == "")
		return
	if (line !~ /^(static|typedef|EVCC_HOT|EVCC_COLD) / && line !~ /^(struct|union|enum) [a-z_0-9]+ [{]/) {
		if (!(name in external) && !(name in internal))
			external[externals[++external_count] = name]
	} else if (!((path, name) in seen)) {
		seen[path, name]
		# The user's tables follow, with the same names as the library's own.
		if (name in taken || path ~ /generated\/[a-z]+\.c$/) {
			add("#define " name " " name "_" ++renamed)
			define_until_the_end(name)
		}
		taken[name]
	}
}

# Make the functions of a private header static, so that those which nothing calls are dropped.
function make_internal(line,    names, count) {
	if (line ~ /^evcc_scheme_function /)
		in_list = 1
	if (in_list) {
		for (count = split(line, names, /[ \t,;]+/); count; count--)
			internal[names[count]]
		in_list = line !~ /;/
		return line ~ /^evcc_scheme_function / ? "EVCC_INTERNAL " line : line
	}
	if (line ~ /^(static|typedef|extern|EVCC_[A-Z]+) / || line !~ /^[a-z][^(]*[ *]evcc_[a-z_0-9]+\(/)
		return line
	internal[declared(line)]
	return "EVCC_INTERNAL " line
}

function copy_line(path, line,    words) {
	if (line ~ /^#include <xxhash\.h>/) {
		add("EVCC_XXHASH_GOES_HERE")
	} else if (path ~ /core\/hash\.h$/ && line ~ /^#include <stdlib\.h>/) {
		return
	} else if (line ~ /^#include ("|<evcc[.\/])/) {
		split(line, words, /["<>]/)
		copy(top (line ~ /"/ ? "/runtime/" : "/runtime/include/") words[2])
	} else if (path ~ /\.c$/) {
		if (line ~ /^#define /) {
			split(line, words, /[ (]/)
			define_until_the_end(words[2])
		}
		keep_apart(path, line)
		add(line)
	} else {
		add(path ~ /runtime\/include\// ? line : make_internal(line))
	}
}

function copy(path,    line, status) {
	if (path in copied)
		return
	copied[path]
	printf " %s", path >> (out ".d")
	while ((status = (getline line < path)) > 0)
		copy_line(path, line)
	close(path)
	if (status < 0) {
		print "amalgamate.awk: cannot read " path > "/dev/stderr"
		exit 1
	}
}

# With --name, EVCC_OWN gives each function a name of its own.
function write_header(    i, file) {
	file = out ".h.txt"
	print "#if defined(EVCC_OWN) && !defined(EVCC_H)" > file
	for (i = 1; i <= external_count; i++)
		print "#define " externals[i] " EVCC_OWN(" externals[i] ")" > file
	print "#endif\n" > file
	printf "%s", header > file
}

function add_licence(    line) {
	add("/*")
	while ((getline line < (top "/LICENSE")) > 0)
		add(line == "" ? " *" : " * " line)
	add(" */")
}

BEGIN {
	add_licence()
	for (i = 1; i < ARGC; i++) {
		part = ARGV[i] ~ /\.h$/ ? "header" : "source"
		undefines = ""
		for_amd = ARGV[i] ~ /\/ibs_sample\.c$/
		if (for_amd)
			add("#if EVCC_USES_AMD")
		copy(ARGV[i])
		add(undefines (for_amd ? "#endif\n" : ""))
	}
	print "" >> (out ".d")
	write_header()
}

#include "emit/standalone.h"
#include "emit/tables.h"

/* Made by amalgamate.sh when evcc is built. */
extern const unsigned char core_header[], core_source[], linux_header[], linux_source[],
	xxhash_source[];

#define XXHASH_PLACE "EVCC_XXHASH_GOES_HERE\n"

static const char heading[] =
	STANDALONE_HEADING " Do not edit: change the event files and run it again. */\n";

/* amalgamate.awk puts these in. The C compiler folds them, and drops what nothing then calls. */
static const char source_prelude[] =
	"#ifdef __GNUC__\n"
	"#define EVCC_INTERNAL static __attribute__((unused))\n"
	"#else\n"
	"#define EVCC_INTERNAL static\n"
	"#endif\n"
	"#define EVCC_IF_USED(scheme, call) (EVCC_USES_##scheme ? call : evcc_scheme_left_out)\n"
	"#define EVCC_IF_GROUPED(count) \\\n"
	"\t((EVCC_USES_POWER_GROUPS | EVCC_USES_POWER6 | EVCC_USES_POWER7) ? (count) : 0U)\n\n"
	"static int evcc_scheme_left_out(const struct evcc_cpu *cpu, struct evcc_encoding "
	"*encoding)\n"
	"{\n"
	"\t(void)cpu;\n"
	"\tencoding->reason = \"the tables use a scheme that this standalone file leaves out\";\n"
	"\treturn EVCC_BAD_TABLES;\n"
	"}\n\n";

/* The core hashes short blocks only, so it needs no vectors, assertions or heap. */
static const char xxhash_prelude[] = "#define XXH_VECTOR XXH_SCALAR\n"
				     "#define XXH_DEBUGLEVEL 0\n"
				     "#define XXH_STATIC_ASSERT(condition) ((void)0)\n"
				     "#define malloc(size) ((void)(size), (void *)0)\n"
				     "#define free(pointer) ((void)(pointer))\n";

static void put_interface(struct buffer *out, const char *symbol, bool with_linux)
{
	const bool renamed = strcmp(symbol, "evcc_tables") != 0;

	if (renamed)
		put_format(out, "#ifndef EVCC_H\n#define EVCC_OWN(name) %s_##name\n#endif\n",
			   symbol);
	put(out, (const char *)(with_linux ? linux_header : core_header));
	if (renamed)
		put_format(out,
			   "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
			   "const struct evcc_db *%s(void);\n",
			   symbol);
}

void emit_standalone_header(struct buffer *out, const char *symbol, bool with_linux)
{
	put(out, heading);
	put_interface(out, symbol, with_linux);
}

static void put_used_schemes(struct buffer *out, const struct tables *tables, bool with_linux)
{
	static const char *const constants[] = {
#define X(constant, ...) #constant,
		EVCC_SCHEMES(X)
#undef X
	};
	const struct evcc_cpu_row *cpus = PART_ITEMS(tables, PART_CPUS, struct evcc_cpu_row);
	/* The Linux layer has tables of its own: the kernel's events, and IBS. */
	bool used[EVCC_SCHEME_COUNT] = {
		[EVCC_SCHEME_KERNEL] = with_linux, [EVCC_SCHEME_AMD] = with_linux};

	for (uint32_t i = 0; i < PART_LENGTH(tables, PART_CPUS, struct evcc_cpu_row); i++)
		used[cpus[i].scheme] = true;
	for (size_t i = 0; i < COUNT_OF(constants); i++)
		put_format(out, "#define EVCC_USES_%s %d\n", constants[i], used[i]);
}

static void put_runtime(struct buffer *out, const char *source)
{
	const char *place = strstr(source, XXHASH_PLACE);

	put_bytes(out, source, (size_t)(place - source));
	put(out, xxhash_prelude);
	put(out, (const char *)xxhash_source);
	put(out, "#undef malloc\n#undef free\n");
	put(out, place + strlen(XXHASH_PLACE));
}

void emit_standalone_source(struct buffer *out, const struct tables *tables, const char *symbol,
			    bool with_linux)
{
	put(out, heading);
	if (with_linux)
		put(out, "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n");
	put_interface(out, symbol, with_linux);
	put_used_schemes(out, tables, with_linux);
	put(out, source_prelude);
	put_runtime(out, (const char *)(with_linux ? linux_source : core_source));
	emit_tables(out, tables, symbol);
}

#include "emit/standalone.h"
#include "emit/c_tables.h"
#include "ir/ir.h"

/* Made by amalgamate.sh when evcc is built. */
extern const unsigned char core_header[], core_source[], linux_header[], linux_source[],
	xxhash_source[];

#define XXHASH_PLACE "EVCC_XXHASH_GOES_HERE\n"

static const char heading[] =
	STANDALONE_HEADING " Do not edit: change the event files and run it again. */\n";

/* amalgamate.awk marks the private functions with this, so that unused ones are dropped. */
static const char source_prelude[] = "#ifdef __GNUC__\n"
				     "#define EVCC_INTERNAL static __attribute__((unused))\n"
				     "#else\n"
				     "#define EVCC_INTERNAL static\n"
				     "#endif\n\n";

/* The core hashes short blocks only, so it needs no vectors or assertions. */
static const char xxhash_prelude[] = "#define XXH_VECTOR XXH_SCALAR\n"
				     "#define XXH_DEBUGLEVEL 0\n"
				     "#define XXH_STATIC_ASSERT(condition) ((void)0)\n";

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

/* Name the schemes that the tables use, so that the code of the others is dropped. */
static void put_used_schemes(struct buffer *out, const struct tables *tables, bool with_linux)
{
	uint32_t with_ibs = 0;
	uint32_t used = 0;

	for (unsigned i = 0; i < EVCC_SCHEME_COUNT; i++) {
		if (schemes[i].fields & EVCC_FIELD_BIT(IBS_OP))
			with_ibs |= 1U << i;
		/* The Linux layer has tables of its own: the kernel's events, and IBS. */
		if (with_linux && (schemes[i].facts & EVCC_COUNTERLESS || with_ibs >> i & 1))
			used |= 1U << i;
	}
	for (uint32_t i = 0; i < part_length(tables, PART_CPUS); i++) {
		const struct evcc_cpu_row *cpu = part_item(tables, PART_CPUS, i);

		used |= 1U << cpu->scheme;
	}
	put_format(out, "#define EVCC_SCHEME_SET 0x%xUL\n#define EVCC_USES_AMD %d\n", used,
		   !!(used & with_ibs));
}

static void put_runtime(struct buffer *out, const char *source)
{
	const char *place = strstr(source, XXHASH_PLACE);

	put_bytes(out, source, (size_t)(place - source));
	put(out, xxhash_prelude);
	put(out, (const char *)xxhash_source);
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

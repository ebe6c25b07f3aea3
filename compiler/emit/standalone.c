#include "emit/emit.h"

/* Made by join.sh when evcc is built. linux_source goes after core_source. */
extern const unsigned char core_header[], core_source[], linux_header[], linux_source[];

/* With the private functions static, the C compiler drops those that nothing calls. */
static const char source_prelude[] = "#define EVCC_INTERNAL static\n"
				     "#ifdef __GNUC__\n"
				     "#pragma GCC diagnostic ignored \"-Wunused-function\"\n"
				     "#endif\n\n";

void emit_standalone_header(struct buffer *out, const char *symbol, bool with_linux)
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

/* Name the schemes and parts that the tables use, so that the code of the others is dropped. */
static void put_feature_macros(struct buffer *out, const struct tables *tables, bool with_linux)
{
	uint32_t with_ibs = 0;
	uint32_t used = 0;
	bool has_skipped = false;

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
		has_skipped |= cpu->skipped_count != 0;
	}
	put_format(out, "#define EVCC_SCHEME_SET 0x%xUL\n", used);
	if (!(used & with_ibs))
		put(out, "#define EVCC_WITHOUT_IBS\n");
	if (!with_linux && !part_length(tables, PART_UNCORE_TABLES))
		put(out, "#define EVCC_WITHOUT_UNCORE\n");
	if (!with_linux && !part_length(tables, PART_METRICS))
		put(out, "#define EVCC_WITHOUT_METRICS\n");
	else if (!with_linux)
		put(out, "#ifdef __KERNEL__ /* Linux has no floating point */\n"
			 "#define EVCC_WITHOUT_METRICS\n#endif\n");
	if (!has_skipped)
		put(out, "#define EVCC_WITHOUT_SKIPPED\n");
}

void emit_standalone_source(struct buffer *out, const struct tables *tables, const char *symbol,
			    bool with_linux)
{
	if (with_linux)
		put(out, "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n");
	emit_standalone_header(out, symbol, with_linux);
	put_feature_macros(out, tables, with_linux);
	if (!with_linux)
		put(out, "#ifndef EVCC_DIALECTS\n#define EVCC_DIALECTS 0\n#endif\n");
	put(out, source_prelude);
	put(out, (const char *)core_source);
	if (with_linux)
		put(out, (const char *)linux_source);
	emit_tables(out, tables, symbol);
}

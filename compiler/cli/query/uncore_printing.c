/* An uncore encoding as text, as JSON, and as perf takes it. */
#include "cli/query/uncore_spec.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const word_names[EVCC_CONFIG_WORDS] = {"config", "config1", "config2",
							  "config3"};

static void print_words(const struct uncore_encoding *encoding, const char *separator)
{
	printf("config=0x%" PRIx64, encoding->words[0]);
	for (size_t word = 1; word < EVCC_CONFIG_WORDS; word++) {
		if (encoding->words[word])
			printf("%s%s=0x%" PRIx64, separator, word_names[word],
			       encoding->words[word]);
	}
}

static const char *why_no_config(const struct uncore_encoding *encoding)
{
	return encoding->pmu.lacks_driver ? "Linux has no driver for this PMU"
					  : "only a machine's sysfs has this PMU's layout";
}

static bool shows_config(const struct uncore_encoding *encoding)
{
	return encoding->has_config && !encoding->pmu.lacks_driver;
}

void print_uncore(const struct uncore_encoding *encoding)
{
	const struct evcc_uncore *event = &encoding->event;

	printf("%s pmu=%s", event->name ? event->name : "(raw)", encoding->pmu.name);
	if (encoding->pmu.driver_name)
		printf(" driver_pmu=%s", encoding->pmu.driver_name);
	if (encoding->box)
		printf(" box=%s", encoding->box);
	if (event->name && event->compat[0])
		printf(" compat=%s", event->compat);
	for (size_t i = 0; i < encoding->terms.count; i++) {
		const struct evcc_uncore_term *term = &encoding->terms.items[i];
		struct pmu_field word;

		if (!shows_config(encoding) || !layout_find(NULL, term->name, &word))
			printf(" %s=0x%" PRIx64, term->name, term->value);
	}
	putchar(' ');
	if (shows_config(encoding))
		print_words(encoding, " ");
	else
		printf("(no config: %s)", why_no_config(encoding));
	putchar('\n');
}

void print_uncore_json(yajl_gen json, const char *spec, const struct uncore_encoding *encoding)
{
	const struct evcc_uncore *event = &encoding->event;

	json_string(json, "spec", spec);
	json_string(json, "name", event->name ? event->name : "");
	json_string(json, "pmu", encoding->pmu.name);
	json_unless_empty(json, "driver_pmu", encoding->pmu.driver_name);
	json_unless_empty(json, "box", encoding->box);
	json_unless_empty(json, "compat", event->compat);
	json_text(json, text_of("terms"));
	yajl_gen_map_open(json);
	for (size_t i = 0; i < encoding->terms.count; i++)
		json_hex(json, encoding->terms.items[i].name, encoding->terms.items[i].value);
	yajl_gen_map_close(json);
	for (size_t word = 0; shows_config(encoding) && word < EVCC_CONFIG_WORDS; word++) {
		if (word < 3 || encoding->words[word])
			json_hex(json, word_names[word], encoding->words[word]);
	}
	if (!shows_config(encoding))
		json_string(json, "no_config", why_no_config(encoding));
	json_unless_empty(json, "scale", event->scale);
	json_unless_empty(json, "unit", event->unit);
	yajl_gen_map_close(json);
	json_end_line(json);
}

/* perf takes "hisi_sccl,l3c" only as a glob. */
static void print_pmu_for_perf(const struct uncore_encoding *encoding)
{
	struct text rest = text_of(encoding->box ? encoding->box : pmu_linux_name(&encoding->pmu));
	const bool has_parts = text_has(rest, ',');

	for (struct text part; text_split(&rest, ',', &part);)
		printf("%.*s%s", TEXT_ARGS(part), rest.at ? "*_" : has_parts ? "*" : "");
}

const char *print_uncore_for_perf(const struct uncore_encoding *encoding)
{
	/* perf ORs terms that share bits, so those are given as the words that they make. */
	const bool by_words =
		encoding->has_config && (encoding->overlaps || !encoding->terms.count);

	if (encoding->pmu.lacks_driver)
		return why_no_config(encoding);
	if (!encoding->has_config && encoding->overlaps && encoding->is_changed)
		return "perf would OR a field into a whole word, and this PMU's layout is not "
		       "known";
	print_pmu_for_perf(encoding);
	putchar('/');
	if (by_words)
		print_words(encoding, ",");
	for (size_t i = 0; !by_words && i < encoding->terms.count; i++) {
		const struct evcc_uncore_term *term = &encoding->terms.items[i];
		struct pmu_field field;

		layout_find(encoding->pmu.layout, term->name, &field);
		printf("%s%s=0x%" PRIx64, i ? "," : "", field.name, term->value);
	}
	puts("/");
	return NULL;
}

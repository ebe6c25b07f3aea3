/* Files of any format, through the rules and the tables to every output. */
#include "emit/emit.h"
#include "findings/diagnostics.h"
#include "fuzz.h"
#include "load/load.h"
#include "review/diff/versions.h"
#include "review/vetting.h"
#include "tables/pack.h"

static struct text read_file(struct arena *arena, const char *path, size_t most)
{
	struct text text = {arena_take_raw(arena, most + 1), 0};
	FILE *file = fopen(path, "r");

	if (file) {
		text.length = fread((char *)text.at, 1, most + 1, file);
		fclose(file);
	}
	return text;
}

/* The scanners work in place, and must put back what they change. */
static void check_sources(struct job *job)
{
	for (size_t i = 0; i < job->sources.all.count; i++) {
		const struct source *source = job->sources.all.items[i];

		REQUIRE(!source->on_disk ||
			text_equal(read_file(&job->arena, source->path, source->size),
				   (struct text){source->bytes, source->size}));
	}
}

static void require_no_controls(struct text text, bool only_ascii)
{
	for (size_t i = 0; i < text.length; i++) {
		const unsigned char byte = (unsigned char)text.at[i];

		REQUIRE(byte == '\n' || byte == '\t' || (byte >= ' ' && byte != 0x7f));
		REQUIRE(byte < 0x80 || !only_ascii);
	}
}

static void check_findings(struct findings *findings)
{
	char *printed;
	size_t length;
	FILE *stream = must(open_memstream(&printed, &length));

	findings_fold(findings);
	findings_print(findings, stream, LEVEL_WARNING, LEVEL_DEFECT);
	fclose(stream);
	require_no_controls((struct text){printed, length}, false);
	free(printed);
	print_findings_json(findings);
	print_findings_sarif(findings, LEVEL_DEFECT);
	print_findings_github(findings, LEVEL_DEFECT);
}

/* A sound name comes back with its own encoding. */
static void check_entry(const struct evcc_cpu *cpu, const struct entry *entry, const char *name)
{
	struct evcc_details details;
	struct evcc_event event;

	check_spec(cpu, name, EVCC_REGISTERS);
	if (entry->defect)
		return;
	REQUIRE(evcc_event_find(cpu, name, &event) == 0);
	REQUIRE(!strcmp(event.name, name));
	evcc_describe(cpu, &event, &details);
	REQUIRE(details.code == entry->terms.code);
	REQUIRE(details.mask == entry->terms.mask);
	REQUIRE(details.cmask == entry->terms.cmask);
	REQUIRE(details.config1 == entry->terms.config1);
	REQUIRE(details.minimum == entry->minimum);
}

static void check_tables(struct job *job, const struct tables *tables, struct text specs)
{
	const struct evcc_db *db = tables_image(tables, &job->arena);

	for (size_t i = 0; i < job->database.cpus.count; i++) {
		const struct cpu *source = job->database.cpus.items[i];
		struct evcc_cpu cpu;

		REQUIRE(evcc_cpu_find(db, source->name, &cpu) == 0);
		for (size_t j = 0; j < source->entry_count; j++) {
			const struct entry *entry = &source->entries[j];

			if (entry->name.length && entry->kind != EVCC_ALTERNATIVE)
				check_entry(&cpu, entry, text_string(&job->arena, entry->name));
		}
		check_spec_lines(&cpu, specs);
	}
}

/* Rules that only warn must change nothing in the tables. */
static void check_products(struct job jobs[2], struct text specs)
{
	struct version versions[2] = {{.job = &jobs[0]}, {.job = &jobs[1]}};
	struct changes changes = {.arena = &jobs[1].arena};
	struct buffer emitted[2] = {{0}};

	for (size_t i = 0; i < 2; i++) {
		struct tables tables;

		REQUIRE(tables_build(&jobs[i].database, true, &tables));
		emit_tables_file(&emitted[i], &tables, "tables");
		if (jobs[i].database.cpus.count)
			emit_constants(&emitted[i], &tables, NULL);
		if (i)
			check_tables(&jobs[i], &tables, specs);
		tables_release(&tables);
	}
	require_no_controls(buffer_text(&emitted[0]), true);
	REQUIRE(text_equal(buffer_text(&emitted[0]), buffer_text(&emitted[1])));
	buffer_release(&emitted[0]);
	buffer_release(&emitted[1]);

	find_changes(&changes, &versions[0], &versions[1]);
	REQUIRE(!count_changes(&changes));
}

static bool load(struct job *job, char *directory, bool wants_warnings)
{
	job_start(job);
	job->wants_warnings = wants_warnings;
	job->keeps_records = true;
	load_inputs(job, &directory, 1);
	report_unused_waivers(job, waivers_apply(job), &directory, 1, false);
	return !job->unreadable && !job->findings.fatal_count;
}

/* A file named `specs` at the top of the bundle is tried on each CPU. */
void fuzz_tree(const char *preamble, struct text input)
{
	struct arena arena = {0};
	char *directory = bundle_unpack(&arena, preamble, input);
	struct job jobs[2] = {0};

	if (load(&jobs[0], directory, true)) {
		REQUIRE(load(&jobs[1], directory, false));
		check_products(jobs, read_file(&arena, path_join(&arena, directory, "specs"),
					       input.length));
	}
	check_sources(&jobs[0]);
	check_findings(&jobs[0].findings);
	job_release(&jobs[0]);
	job_release(&jobs[1]);
	bundle_remove(directory);
	arena_release(&arena);
}

/* Files of any format, through the rules and the tables to every output, and a diff. */
#include "emit/emit.h"
#include "fuzz.h"
#include "load/load.h"
#include "review/diff/print/printers.h"
#include "review/diff/versions.h"
#include "review/vetting.h"
#include "tables/pack.h"

#include <evcc/uncore.h>

#define GITHUB_COMMENT_BYTES 65536

/* The scanners work in place, and must put back what they change. */
static void check_sources(const struct job *job)
{
	for (size_t i = 0; i < job->sources.all.count; i++) {
		const struct source *source = job->sources.all.items[i];

		REQUIRE(!source->on_disk || text_equal(bundle_file(source->path),
						       (struct text){source->bytes, source->size}));
	}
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

static bool has_terms(const struct evcc_uncore *found, const struct uncore_event *event)
{
	if (found->withheld[0] || found->term_count != event->terms.count)
		return false;
	for (size_t i = 0; i < found->term_count; i++) {
		if (strcmp(found->terms[i].name, event->terms.items[i].name) != 0 ||
		    found->terms[i].value != event->terms.items[i].value)
			return false;
	}
	return true;
}

/* A sound uncore name comes back with its own terms. */
static void check_uncore(const struct evcc_cpu *cpu, const struct entry *entry)
{
	struct evcc_uncore found;
	const int status =
		evcc_uncore_find(cpu->db, cpu, entry->name.at, entry->name.length, &found);

	if (entry->defect)
		return;
	REQUIRE(!status || status == EVCC_WITHHELD);
	while (!has_terms(&found, entry->uncore))
		REQUIRE(evcc_uncore_next_namesake(cpu->db, cpu, &found));
}

static void check_tables(struct job *job, const struct evcc_db *db)
{
	for (size_t i = 0; i < job->database.cpus.count; i++) {
		const struct cpu *source = job->database.cpus.items[i];
		const struct model *model = source->model;
		struct evcc_cpu cpu;

		REQUIRE(evcc_cpu_find(db, source->name, &cpu) == 0);
		for (size_t j = 0; j < source->entry_count; j++) {
			const struct entry *entry = &source->entries[j];

			if (entry->name.length && entry->kind != EVCC_ALTERNATIVE)
				check_entry(&cpu, entry, text_string(&job->arena, entry->name));
		}
		check_spec_lines(&cpu, bundle_file(BUNDLE_ROOT "/specs"));
		if (source != model->cpus.items[0])
			continue;
		for (size_t j = 0; j < model->uncore_events.count; j++)
			check_uncore(&cpu, &model->uncore_events.items[j]);
		check_metrics(job, &model->metrics, db, &cpu);
	}
	check_metrics(job, &job->database.system_metrics, db, NULL);
}

static void check_c(const struct job *job, const struct tables *tables)
{
	struct buffer emitted = {0};

	emit_tables_file(&emitted, tables, "tables");
	if (job->database.cpus.count)
		emit_constants(&emitted, tables, NULL);
	require_no_controls(buffer_text(&emitted), true);
	buffer_release(&emitted);
}

static bool load(struct job *job, bool wants_warnings, bool is_for_diff)
{
	char *directory = BUNDLE_ROOT;

	job_start(job);
	job->wants_warnings = wants_warnings;
	job->skips_metrics = job->keeps_records = is_for_diff;
	load_inputs(job, &directory, 1);
	report_unused_waivers(job, waivers_apply(job), &directory, 1, false);
	check_sources(job);
	return !job->unreadable && !job->findings.fatal_count;
}

/* Rules that only warn must change nothing in the tables. */
static void check_without_warnings(const struct tables *expected)
{
	struct tables tables;
	struct job job;

	REQUIRE(load(&job, false, false));
	REQUIRE(tables_build(&job.database, true, &tables));
	for (size_t i = 0; i < PART_COUNT; i++)
		REQUIRE(text_equal(buffer_text(&tables.parts[i]),
				   buffer_text(&expected->parts[i])));
	tables_release(&tables);
	job_release(&job);
}

/* A file named `specs` at the top of the bundle is tried on each CPU. */
static void check_one_version(size_t choice)
{
	struct tables tables;
	struct job job;
	bool is_sound;

	capture_start();
	is_sound = load(&job, true, false);
	capture_end(FOR_PEOPLE);
	if (is_sound) {
		REQUIRE(tables_build(&job.database, true, &tables));
		check_tables(&job, tables_image(&tables, &job.arena));
		/* These two are the slowest, so each input chooses one. */
		if (choice / 4 % 2)
			check_c(&job, &tables);
		else
			check_without_warnings(&tables);
		tables_release(&tables);
	}
	check_findings(&job.findings, choice);
	job_release(&job);
}

static void check_report(const struct changes *changes, size_t choice)
{
	capture_start();
	if (choice % 3 == 0) {
		print_changes_text(changes);
		REQUIRE(!capture_end(FOR_PEOPLE).length == !count_changes(changes));
	} else if (choice % 3 == 1) {
		print_changes_json(changes);
		REQUIRE(!capture_end(JSON_LINES).length == !count_changes(changes));
	} else {
		print_changes_markdown(changes);
		REQUIRE(capture_end(FOR_PEOPLE).length <= GITHUB_COMMENT_BYTES);
	}
}

/* Where a diff finds nothing, each name must count what it did. */
static void require_same_configs(struct version *old, struct version *new)
{
	for (size_t i = 0; i < old->job->database.cpus.count; i++) {
		const struct cpu *source = old->job->database.cpus.items[i];
		struct evcc_cpu cpus[2];

		if (evcc_cpu_find(version_tables(old), source->name, &cpus[0]) ||
		    evcc_cpu_find(version_tables(new), source->name, &cpus[1]))
			continue;
		for (size_t j = 0; j < source->entry_count; j++) {
			const char *name = text_string(&old->job->arena, source->entries[j].name);
			struct evcc_encoding before;
			struct evcc_encoding after;

			if (evcc_encode(&cpus[0], name, EVCC_COUNTING, &before) ||
			    evcc_encode(&cpus[1], name, EVCC_COUNTING, &after))
				continue;
			REQUIRE(before.config == after.config && before.config1 == after.config1);
		}
	}
}

static void check_diff(struct job *old_job, struct job *new_job, size_t choice)
{
	struct version old = {.job = old_job};
	struct version new = {.job = new_job};
	struct version again[2] = {{.job = new_job}, {.job = new_job}};
	struct changes changes = {.arena = &new_job->arena};
	struct changes none = {.arena = &new_job->arena};

	find_changes(&changes, &old, &new);
	check_report(&changes, choice);
	if (!count_changes(&changes) && !changes.not_compared.count)
		require_same_configs(&old, &new);
	again[0].db = again[1].db = new.db;
	find_changes(&none, &again[0], &again[1]);
	REQUIRE(!count_changes(&none));
}

static void check_two_versions(const char *preamble, struct text input)
{
	struct job old = {0};
	struct job new;
	bool are_sound;

	capture_start();
	are_sound = load(&new, false, true);
	bundle_mount(preamble, input, OLD_VERSION);
	are_sound = are_sound && load(&old, false, true);
	capture_end(FOR_PEOPLE);
	if (are_sound)
		check_diff(&old, &new, input.length);
	job_release(&old);
	job_release(&new);
}

void fuzz_tree(const char *preamble, struct text input)
{
	if (bundle_mount(preamble, input, NEW_VERSION))
		check_two_versions(preamble, input);
	else
		check_one_version(input.length);
}

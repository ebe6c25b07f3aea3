#include "base/path.h"
#include "input/text_checks.h"
#include "input/tree.h"
#include "review/vetting.h"

#include <sys/stat.h>

#define BLANKS " \t\f\v"

struct waiver {
	struct waiver *next;
	struct text directory;
	struct text rule_name, entry;
	enum rule_id rule;
	bool used;
};

struct waivers {
	struct job *job;
	struct map directories; /* those that have been looked in */
	struct map by_key;
	struct waiver *first;
};

static struct text key_of(struct arena *arena, struct text directory, enum rule_id rule,
			  struct text entry)
{
	return text_of(format_string(arena, "%d %zu %.*s%.*s", rule, directory.length,
				     TEXT_ARGS(directory), TEXT_ARGS(entry)));
}

static struct text take_word(const char **at)
{
	const char *start = *at + strspn(*at, BLANKS);

	*at = start + strcspn(start, BLANKS "\r\n");
	return (struct text){start, (size_t)(*at - start)};
}

/* An entry with a blank in it stands between double quotes. */
static struct text take_entry(const char **at)
{
	const char *start = *at + strspn(*at, BLANKS);
	const size_t length = *start == '"' ? strcspn(start + 1, "\"\r\n") : 0;

	if (!length || start[length + 1] != '"')
		return take_word(at);
	*at = start + length + 2;
	return (struct text){start + 1, length};
}

static void refuse(struct findings *findings, struct text word, const char *problem)
{
	finding_help(findings,
		     report(findings, RULE_BAD_WAIVER, word, word, "'%.*s' %s", TEXT_ARGS(word),
			    problem),
		     "a waiver reads: RULE ENTRY REASON; 'evcc explain' lists the rules");
}

static void read_line(struct waivers *waivers, struct text directory, const char *at)
{
	struct findings *findings = &waivers->job->findings;
	struct waiver waiver = {.next = waivers->first, .directory = directory};
	union map_value *slot;

	waiver.rule_name = take_word(&at);
	if (!waiver.rule_name.length || waiver.rule_name.at[0] == '#')
		return;
	waiver.entry = take_entry(&at);
	if (report_no_break_space(
		    findings, RULE_BAD_WAIVER,
		    (struct text){waiver.rule_name.at, (size_t)(at - waiver.rule_name.at)}))
		return;
	waiver.rule = rule_named(waiver.rule_name);
	if (waiver.rule == RULE_COUNT) {
		refuse(findings, waiver.rule_name, "is not a rule");
	} else if (rules[waiver.rule].level == LEVEL_FATAL || waiver.rule == RULE_BAD_WAIVER ||
		   waiver.rule == RULE_UNUSED_WAIVER) {
		refuse(findings, waiver.rule_name, "cannot be waived");
	} else if (!take_word(&at).length) {
		refuse(findings, waiver.rule_name, "is waived without both an entry and a reason");
	} else {
		waivers->first = arena_copy(findings->arena, &waiver, sizeof(waiver));
		slot = map_slot(&waivers->by_key,
				key_of(findings->arena, directory, waiver.rule, waiver.entry));
		if (!slot->pointer)
			slot->pointer = waivers->first;
	}
}

static void read_directory(struct waivers *waivers, struct text directory)
{
	struct job *job = waivers->job;
	const struct source *source;
	struct stat status;
	struct tree tree;
	const char *path;

	if (map_slot(&waivers->directories, directory)->number++)
		return;
	path = text_string(&job->arena, directory);
	if (lstat(path_join(&job->arena, path, "waivers"), &status) || !tree_open(job, path, &tree))
		return;
	source = tree_read(&tree, "waivers", (struct text){0});
	if (!source || !lines_fit(&job->findings, source))
		return;
	for (const char *at = source->bytes + source->start; *at; at += strspn(at, "\r\n")) {
		read_line(waivers, directory, at);
		at += strcspn(at, "\r\n");
	}
}

static void try_waiver(struct waivers *waivers, struct finding *finding, struct text entry)
{
	const union map_value *slot =
		map_find(&waivers->by_key,
			 key_of(&waivers->job->arena, path_directory(finding->source->path),
				finding->rule, entry));

	if (slot)
		((struct waiver *)slot->pointer)->used = finding->hidden = finding->waived = true;
}

const struct waiver *waivers_apply(struct job *job)
{
	struct waivers waivers = {job, {&job->arena, NULL}, {&job->arena, NULL}, NULL};
	struct findings *findings = &job->findings;
	const size_t source_count = job->sources.all.count;
	const size_t finding_count = findings->all.count;

	findings_sort(findings);
	for (size_t i = 0; i < finding_count; i++) {
		if (rules[findings->all.items[i]->rule].level != LEVEL_FATAL)
			read_directory(&waivers,
				       path_directory(findings->all.items[i]->source->path));
	}
	for (size_t i = 0; job->wants_warnings && i < source_count; i++) {
		if (job->sources.all.items[i]->on_disk)
			read_directory(&waivers, path_directory(job->sources.all.items[i]->path));
	}
	for (size_t i = 0; waivers.first && i < finding_count; i++) {
		struct finding *finding = findings->all.items[i];

		try_waiver(&waivers, finding, text_of(finding_entry(findings, finding)));
		try_waiver(&waivers, finding, finding->mask);
		try_waiver(&waivers, finding, text_of(path_name(finding->source->path)));
	}
	return waivers.first;
}

void report_unused_waivers(struct job *job, const struct waiver *waivers, char *const *inputs,
			   size_t count, bool compared)
{
	struct map own = {&job->arena, NULL};

	if (!waivers || !job->wants_warnings || job->findings.fatal_count)
		return;
	/* With --cpu, a directory has been judged whole only if it is one CPU's. */
	for (size_t i = 0; i < job->database.cpus.count; i++) {
		const struct cpu *cpu = job->database.cpus.items[i];

		if (cpu->format == FORMAT_OPROFILE)
			map_slot(&own,
				 path_directory(source_at(&job->sources, cpu->where.at)->path));
	}
	for (const struct waiver *waiver = waivers; waiver; waiver = waiver->next) {
		if (waiver->used || (waiver->rule == RULE_DIFFERENT_ENCODING && !compared) ||
		    !path_below_inputs(waiver->directory, inputs, count).at ||
		    (job->cpu_globs.count && !map_find(&own, waiver->directory)))
			continue;
		finding_help(
			&job->findings,
			report(&job->findings, RULE_UNUSED_WAIVER, waiver->entry, waiver->entry,
			       "there is no %s finding on '%.*s' to waive",
			       rules[waiver->rule].name, TEXT_ARGS(waiver->entry)),
			"remove the waiver, or name the entry as 'evcc check --format json' does");
	}
}

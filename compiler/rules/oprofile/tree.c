/* Running the record rules, and those about what a tree leaves unused. */
#include "rules/oprofile/records.h"

struct tree_review tree_review_start(struct oprofile_tree *from)
{
	struct job *job = from->tree->job;

	return (struct tree_review){.from = from,
				    .first_source = job->sources.all.count,
				    .included = {&job->arena, NULL}};
}

static const struct source *source_of(struct tree_review *review, struct text text)
{
	return source_at(&review->from->tree->job->sources, text.at);
}

static struct text directory_of(const struct source *source)
{
	const char *slash = strrchr(source->path, '/');

	return (struct text){source->path, slash ? (size_t)(slash - source->path) : 0};
}

/* Let findings know which lines are one mask, so that they can be folded and waived together. */
static void add_region(struct findings *findings, const struct mask_record *mask)
{
	const char *start = mask->name.at;
	const char *last = start;

	if (mask->default_text.at && mask->default_text.at < start)
		start = mask->default_text.at;
	for (const struct mask_entry *entry = mask->entries; entry; entry = entry->next)
		last = entry->at.name.at;
	*LIST_ADD(findings->arena, &findings->masks) = (struct region){
		{start, (size_t)(last - start) + strcspn(last, "\r\n")}, mask->name};
}

static void report_unused(struct findings *findings, const struct mask_record *mask)
{
	finding_help(findings,
		     report(findings, RULE_UNUSED_MASK, mask->name, mask->name,
			    "no event uses the mask '%.*s'", TEXT_ARGS(mask->name)),
		     "remove it, or name it in an event's um:");
}

/* The mask is sound where it stands, and it is the CPU's include that is at fault. */
static void report_unused_include(struct tree_review *review, const struct gathered *gathered,
				  const struct mask_record *mask)
{
	struct job *job = review->from->tree->job;
	const char *path = path_join(&job->arena, gathered->name, file_names[FILE_MASKS]);
	const struct parsed_file *own = map_slot(&review->from->files, text_of(path))->pointer;
	const struct text directory = directory_of(source_of(review, mask->name));
	struct text where = {0};
	struct finding *finding;

	for (const struct mask_record *line = own ? own->masks : NULL; line; line = line->next) {
		if (line->is_include && (!where.at || memmem(directory.at, directory.length,
							     line->name.at, line->name.length)))
			where = line->name;
	}
	finding = report(&job->findings, RULE_UNUSED_MASK, where.at ? where : mask->name, where,
			 "no event of %s uses the included mask '%.*s'", gathered->name,
			 TEXT_ARGS(mask->name));
	finding_note(&job->findings, finding, mask->name, "defined here");
	finding_help(&job->findings, finding,
		     "include the events too, or copy only the masks that are used");
}

/* Returns false if some line or file could not be read, so that any mask may have a user. */
static bool find_used_masks(const struct findings *findings, const struct gathered *gathered,
			    struct map *used)
{
	struct text last = {0};

	if (findings->counts[RULE_MISSING_FILE] || findings->counts[RULE_UNSAFE_PATH] ||
	    findings->counts[RULE_NOT_TEXT] || findings->counts[RULE_OVER_LIMIT] ||
	    findings->counts[RULE_INCLUDE_CYCLE] || findings_flooded(findings))
		return false;
	for (size_t i = 0; i < gathered->definitions.count; i++) {
		struct text rest = gathered->definitions.items[i].record->masks;
		struct text name;

		if (!rest.at)
			return false;
		if (text_equal(rest, last))
			continue;
		for (last = rest; text_split(&rest, ',', &name); map_slot(used, name)) {
			if (!map_find(&gathered->masks_by_name, name))
				return false;
		}
	}
	return true;
}

/* `directories` are those whose events the CPU has. */
static void check_unused(struct tree_review *review, const struct gathered *gathered,
			 const struct map *directories, struct undescribed *undescribed)
{
	struct findings *findings = &review->from->tree->job->findings;
	struct map used = {directories->arena, NULL};

	if (!find_used_masks(findings, gathered, &used))
		return;
	for (size_t i = 0; i < gathered->masks.count; i++) {
		const struct mask_record *mask = gathered->masks.items[i];

		if (map_find(&used, mask->name))
			continue;
		if (!map_find(directories, directory_of(source_of(review, mask->name))))
			report_unused_include(review, gathered, mask);
		else if (undescribed)
			*LIST_ADD(findings->arena, &undescribed->unused) = mask;
		else
			report_unused(findings, mask);
	}
}

/* Note each directory that the CPU takes events or masks from, and give those of the events. */
static struct map note_includes(struct tree_review *review, const struct gathered *gathered,
				struct arena *scratch)
{
	const struct text own = directory_of(source_of(review, gathered->where));
	const struct inclusion *last = NULL;
	struct map directories = {scratch, NULL};

	map_slot(&directories, own);
	for (size_t i = 0; i < gathered->definitions.count; i++) {
		const struct definition *definition = &gathered->definitions.items[i];

		if (definition->from == last || !definition->from->parent ||
		    !definition->record->at.name.at)
			continue;
		last = definition->from;
		map_slot(&directories,
			 directory_of(source_of(review, definition->record->at.name)));
		map_slot(&review->included,
			 directory_of(source_of(review, definition->record->at.name)));
		for (const struct inclusion *above = last; above->parent->parent;
		     above = above->parent)
			map_slot(&review->included, directory_of(source_of(review, above->where)));
	}
	for (size_t i = 0; i < gathered->masks.count; i++) {
		const struct text directory =
			directory_of(source_of(review, gathered->masks.items[i]->name));

		if (!text_equal(directory, own))
			map_slot(&review->included, directory);
	}
	return directories;
}

void check_records(struct tree_review *review, const struct gathered *gathered,
		   const struct cpu *cpu, struct arena *scratch)
{
	struct job *job = review->from->tree->job;
	struct undescribed *undescribed = NULL;
	struct map directories;

	for (size_t i = 0; i < gathered->masks.count; i++)
		add_region(&job->findings, gathered->masks.items[i]);
	if (!job->wants_warnings)
		return;
	if (!gathered->has_descriptor) {
		undescribed = LIST_ADD(&job->arena, &review->undescribed);
		undescribed->cpu = cpu;
	}
	directories = note_includes(review, gathered, scratch);
	check_unused(review, gathered, &directories, undescribed);
	for (size_t i = 0; i < gathered->masks.count; i++)
		check_mask(&job->findings, gathered->masks.items[i], scratch);
	check_definitions(&job->findings, gathered, cpu, scratch);
	check_orphan_mappings(&job->findings, gathered, cpu, scratch);
}

static const char *match_to_fill_in(const struct cpu *cpu)
{
	if (cpu->scheme == EVCC_SCHEME_INTEL)
		return "x86 GenuineIntel family=6 model=MODEL";
	if (cpu->scheme == EVCC_SCHEME_AMD)
		return "x86 AuthenticAMD family=FAMILY";
	if (!strncmp(cpu->name, "arm/", 4))
		return "arm implementer=IMPLEMENTER part=PART";
	if (!strncmp(cpu->name, "s390/", 5))
		return "s390 type=TYPE";
	return strncmp(cpu->name, "ppc", 3) != 0 ? "model START OF THE MODEL LINE"
						 : "power version=VERSION";
}

static void report_undescribed(struct findings *findings, const struct undescribed *undescribed)
{
	const struct cpu *cpu = undescribed->cpu;
	const struct text first = cpu->entry_count ? cpu->entries[0].name : text_of("EVENT");

	for (size_t i = 0; i < undescribed->unused.count; i++)
		report_unused(findings, undescribed->unused.items[i]);
	finding_help(findings,
		     report(findings, RULE_MISSING_DESCRIPTOR, cpu->where, NO_SUBJECT,
			    "%s has no descriptor, so it will never be detected", cpu->name),
		     "fill this in, and save it as %s/cpu:\ntitle: TITLE\nscheme: %s\ncounters: "
		     "%d\ndefault: %.*s\nmatch: %s",
		     cpu->name, schemes[cpu->scheme].name, cpu->counters, TEXT_ARGS(first),
		     match_to_fill_in(cpu));
}

/* When a CPU includes a file directly and through another, the direct include is the one to go. */
static void blame_own_includes(struct tree_review *review)
{
	struct findings *findings = &review->from->tree->job->findings;

	for (size_t i = 0; findings->counts[RULE_INCLUDED_TWICE] && i < findings->all.count; i++) {
		struct finding *finding = findings->all.items[i];
		struct note *first = finding->notes.items;
		const struct text second = finding->where;

		if (finding->rule != RULE_INCLUDED_TWICE ||
		    !map_find(&review->included, directory_of(source_of(review, second))) ||
		    source_of(review, first->where)->order >= source_of(review, second)->order ||
		    map_find(&review->included, directory_of(source_of(review, first->where))))
			continue;
		finding->where = first->where;
		*first = (struct note){second, "included again here", NULL};
	}
}

void check_tree(struct tree_review *review)
{
	struct job *job = review->from->tree->job;

	if (!job->wants_warnings)
		return;
	for (size_t i = review->first_source; i < job->sources.all.count; i++) {
		const struct source *source = job->sources.all.items[i];
		const char *name = source->path + directory_of(source).length;

		for (enum file_kind kind = 0; kind < FILE_KINDS; kind++) {
			if (source->on_disk && !strcmp(name + (*name == '/'), file_names[kind]) &&
			    strlen(source->bytes) == source->size)
				check_forms(&job->findings, source, kind);
		}
	}
	for (size_t i = 0; i < review->undescribed.count; i++) {
		const struct undescribed *undescribed = &review->undescribed.items[i];

		if (!map_find(&review->included,
			      directory_of(source_of(review, undescribed->cpu->where))))
			report_undescribed(&job->findings, undescribed);
	}
	blame_own_includes(review);
}

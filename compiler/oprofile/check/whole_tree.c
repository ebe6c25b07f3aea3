/* Running the record rules, and those about what a tree leaves unused. */
#include "base/path.h"
#include "oprofile/check/record_checks.h"

static const struct source *source_of(struct tree_review *review, struct text text)
{
	return source_at(&review->from->tree->job->sources, text.at);
}

static struct text directory_at(struct tree_review *review, struct text place)
{
	return path_directory(source_of(review, place)->path);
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

/* The CPU includes masks without their events, so blame its include line and not the mask. */
static void report_unused_include(struct findings *findings, const struct reviewed_cpu *reviewed,
				  const struct mask_record *mask, struct text directory)
{
	struct text where = {0};
	struct finding *finding;

	for (const struct mask_record *line = reviewed->own_masks ? reviewed->own_masks->masks
								  : NULL;
	     line; line = line->next) {
		if (line->is_include && (!where.at || memmem(directory.at, directory.length,
							     line->name.at, line->name.length)))
			where = line->name;
	}
	finding = advise(findings, RULE_UNUSED_MASK, where.at ? where : mask->name, where,
			 "include the events too, or copy only the masks that are used",
			 "no event of %s uses the included mask '%.*s'", reviewed->cpu->name,
			 TEXT_ARGS(mask->name));
	finding_note(findings, finding, mask->name, "defined here");
}

/* Returns false if some line or file could not be read, so that any mask may have a user. */
static bool find_used_masks(const struct findings *findings, const struct gathered *gathered,
			    struct map *used)
{
	if (findings->counts[RULE_MISSING_FILE] || findings->counts[RULE_UNSAFE_PATH] ||
	    findings->counts[RULE_NOT_TEXT] || findings->counts[RULE_OVER_LIMIT] ||
	    findings->counts[RULE_INCLUDE_CYCLE] || findings_flooded(findings))
		return false;
	for (size_t i = 0; i < gathered->definitions.count; i++) {
		struct text rest = gathered->definitions.items[i].record->masks;
		struct text name;

		if (!rest.at)
			return false;
		while (text_split(&rest, ',', &name)) {
			if (!map_find(&gathered->masks_by_name, name))
				return false;
			map_slot(used, name);
		}
	}
	return true;
}

/* A line of the CPU's own descriptor if it gives the CPU no machines; otherwise absent. */
static struct text find_unmatched(const struct gathered *gathered, const struct cpu *cpu)
{
	struct setting *const *settings = gathered->descriptor.settings;
	/* A built-in descriptor of this very CPU leaves its machines out on purpose. */
	const bool is_known = descriptor_is_known(&gathered->descriptor);

	if (!gathered->has_descriptor || gathered->lost_machines || is_known ||
	    settings[KEY_MATCH] || settings[KEY_FALLBACK] || cpu_is(cpu, EVCC_COUNTERLESS))
		return (struct text){0};
	for (enum key key = KEY_TITLE; key < KEY_COUNT; key++) {
		if (settings[key] && !settings[key]->built_in)
			return settings[key]->text;
	}
	return cpu->where; /* the descriptor is empty */
}

/* Keep places, not files, for check_tree: source_at sorts the sources again after each new one. */
static void remember(struct tree_review *review, const struct gathered *gathered,
		     const struct cpu *cpu, struct arena *scratch)
{
	struct job *job = review->from->tree->job;
	struct reviewed_cpu *reviewed = LIST_ADD(&job->arena, &review->cpus);
	const union map_value *own =
		map_find(&review->from->files,
			 text_of(path_join(scratch, gathered->name, file_names[FILE_MASKS])));
	const struct inclusion *last = NULL;
	struct map used = {scratch, NULL};
	const bool knows_users = find_used_masks(&job->findings, gathered, &used);

	*reviewed = (struct reviewed_cpu){.cpu = cpu,
					  .has_descriptor = gathered->has_descriptor,
					  .unmatched = find_unmatched(gathered, cpu),
					  .own_masks = own ? own->pointer : NULL};
	for (size_t i = 0; i < gathered->definitions.count; i++) {
		const struct definition *definition = &gathered->definitions.items[i];

		if (definition->from == last || !definition->from->parent ||
		    !definition->record->at.name.at)
			continue;
		last = definition->from;
		*LIST_ADD(&job->arena, &reviewed->included_events) = definition->record->at.name;
		for (const struct inclusion *above = last; above->parent->parent;
		     above = above->parent)
			*LIST_ADD(&job->arena, &reviewed->included_events) = above->where;
	}
	for (size_t i = 0; i < gathered->masks.count; i++) {
		const struct mask_record *mask = gathered->masks.items[i];

		*LIST_ADD(&job->arena, &reviewed->masks) =
			(struct kept_mask){mask, knows_users && !map_find(&used, mask->name)};
	}
}

void check_records(struct tree_review *review, const struct gathered *gathered,
		   const struct cpu *cpu, struct arena *scratch)
{
	struct job *job = review->from->tree->job;

	for (size_t i = 0; i < gathered->masks.count; i++)
		add_region(&job->findings, gathered->masks.items[i]);
	if (!job->wants_warnings)
		return;
	remember(review, gathered, cpu, scratch);
	for (size_t i = 0; i < gathered->masks.count; i++)
		check_mask(&job->findings, gathered->masks.items[i], scratch);
	check_match_lines(review, gathered, cpu);
	check_definitions(&job->findings, gathered, cpu, scratch);
	check_orphan_mappings(&job->findings, gathered, cpu, scratch);
}

static const char *match_to_fill_in(const struct cpu *cpu)
{
	if (cpu_is(cpu, EVCC_ARCH_PERFMON))
		return "x86 GenuineIntel family=6 model=MODEL";
	if (cpu_is(cpu, EVCC_X86_SELECT))
		return "x86 AuthenticAMD family=FAMILY";
	if (!strncmp(cpu->name, "arm/", 4))
		return "arm implementer=IMPLEMENTER part=PART";
	if (!strncmp(cpu->name, "s390/", 5))
		return "s390 type=TYPE";
	return strncmp(cpu->name, "ppc", 3) != 0 ? "model START OF THE MODEL LINE"
						 : "power version=VERSION";
}

static void report_undescribed(struct findings *findings, const struct cpu *cpu)
{
	const struct text first = cpu->entry_count ? cpu->entries[0].name : text_of("EVENT");

	finding_help(findings,
		     report(findings, RULE_MISSING_DESCRIPTOR, cpu->where, NO_SUBJECT,
			    "%s has no descriptor, so it will never be detected", cpu->name),
		     "fill this in, and save it as %s/cpu:\ntitle: TITLE\nscheme: %s\ncounters: "
		     "%d\ndefault: %.*s\nmatch: %s",
		     cpu->name, schemes[cpu->scheme].name, cpu->counters, TEXT_ARGS(first),
		     match_to_fill_in(cpu));
}

static void report_unmatched(struct tree_review *review, const struct reviewed_cpu *reviewed)
{
	struct findings *findings = &review->from->tree->job->findings;

	finding_help(findings,
		     report(findings, RULE_MISSING_MATCH,
			    source_start(source_of(review, reviewed->unmatched)), NO_SUBJECT,
			    "%s has no match line, so it will never be detected",
			    reviewed->cpu->name),
		     "fill this in, and add it to the descriptor:\nmatch: %s",
		     match_to_fill_in(reviewed->cpu));
}

static void note_included(struct tree_review *review, const struct reviewed_cpu *reviewed)
{
	const struct text own = directory_at(review, reviewed->cpu->where);

	for (size_t i = 0; i < reviewed->included_events.count; i++)
		map_slot(&review->included,
			 directory_at(review, reviewed->included_events.items[i]));
	for (size_t i = 0; i < reviewed->masks.count; i++) {
		const struct text directory =
			directory_at(review, reviewed->masks.items[i].mask->name);

		if (!text_equal(directory, own))
			map_slot(&review->included, directory);
	}
}

static void check_use(struct tree_review *review, const struct reviewed_cpu *reviewed)
{
	struct findings *findings = &review->from->tree->job->findings;
	const struct text own = directory_at(review, reviewed->cpu->where);
	struct map with_events = {findings->arena, NULL};
	struct text last_blamed = {0};

	/* A directory that exists only to be included is checked with the CPUs that include it. */
	if (!reviewed->has_descriptor && map_find(&review->included, own))
		return;
	if (!reviewed->has_descriptor)
		report_undescribed(findings, reviewed->cpu);
	else if (reviewed->unmatched.at && !map_find(&review->included, own))
		report_unmatched(review, reviewed);
	for (size_t i = 0; i < reviewed->included_events.count; i++)
		map_slot(&with_events, directory_at(review, reviewed->included_events.items[i]));
	for (size_t i = 0; i < reviewed->masks.count; i++) {
		const struct kept_mask *use = &reviewed->masks.items[i];
		const struct text directory = directory_at(review, use->mask->name);

		if (!use->is_unused || directory.at == last_blamed.at)
			continue;
		if (text_equal(directory, own) || map_find(&with_events, directory)) {
			advise(findings, RULE_UNUSED_MASK, use->mask->name, use->mask->name,
			       "remove it, or name it in an event's um:",
			       "no event uses the mask '%.*s'", TEXT_ARGS(use->mask->name));
		} else {
			report_unused_include(findings, reviewed, use->mask, directory);
			last_blamed = directory;
		}
	}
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
		    !map_find(&review->included, directory_at(review, second)) ||
		    source_of(review, first->where)->order >= source_of(review, second)->order ||
		    map_find(&review->included, directory_at(review, first->where)))
			continue;
		finding->where = first->where;
		*first = (struct note){.where = second, .message = "included again here"};
	}
}

void check_tree(struct tree_review *review)
{
	struct job *job = review->from->tree->job;

	if (!job->wants_warnings)
		return;
	for (size_t i = review->first_source; i < job->sources.all.count; i++) {
		const struct source *source = job->sources.all.items[i];
		const char *name = path_name(source->path);

		for (enum file_kind kind = 0; kind < FILE_KINDS; kind++) {
			if (source->on_disk && !strcmp(name, file_names[kind]) &&
			    strlen(source->bytes) == source->size)
				check_forms(&job->findings, source, kind);
		}
	}
	for (size_t i = 0; i < review->cpus.count; i++)
		note_included(review, &review->cpus.items[i]);
	for (size_t i = 0; i < review->cpus.count; i++)
		check_use(review, &review->cpus.items[i]);
	check_overlaps(review);
	blame_own_includes(review);
}

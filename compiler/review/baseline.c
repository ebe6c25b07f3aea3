#include "base/path.h"
#include "review/vetting.h"

#include <limits.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Enough for arm64/vendor/model/sys/file.json. */
#define DEEPEST 5

struct side {
	struct job *job;
	char *const *inputs;
	size_t input_count;
	const char **paths; /* of each source, from the top of the file system */
	size_t *pairs; /* for each source, a number from 1 that it shares with its partner; or 0 */
};

static struct side side_of(struct job *job, char *const *inputs, size_t input_count)
{
	const size_t count = job->sources.all.count;
	struct side side = {job, inputs, input_count, NEW_ARRAY(&job->arena, const char *, count),
			    NEW_ARRAY(&job->arena, size_t, count)};
	char here[PATH_MAX];

	if (!getcwd(here, sizeof(here)))
		here[0] = '\0';
	for (size_t i = 0; i < count; i++) {
		const char *path = job->sources.all.items[i]->path;

		side.paths[i] = path[0] == '/'
					? path
					: format_string(&job->arena, "%s/%s", here,
							path + (strncmp(path, "./", 2) ? 0 : 2));
	}
	return side;
}

/* A file's name alone would pair any two CPUs, so at depth 1 it is its whole path below INPUT. */
static struct text last_parts(const struct side *side, size_t index, int depth)
{
	const struct text given = text_of(side->job->sources.all.items[index]->path);
	const struct text below = path_below_inputs(given, side->inputs, side->input_count);
	const char *path = side->paths[index];
	const char *at = path + strlen(path);

	if (depth == 1 && below.at)
		return below;
	while (depth && at > path)
		depth -= *--at == '/';
	return text_of(at);
}

/* From each unpaired path's last parts to its index plus one, or SIZE_MAX if several end so. */
static struct map index_endings(const struct side *side, int depth)
{
	struct map endings = {&side->job->arena, NULL};

	for (size_t i = 0; i < side->job->sources.all.count; i++) {
		union map_value *slot =
			side->pairs[i] ? NULL : map_slot(&endings, last_parts(side, i, depth));

		if (slot)
			slot->number = slot->number ? SIZE_MAX : i + 1;
	}
	return endings;
}

/* Two files are versions of one if their paths share a longer ending than with any other. */
static void pair_files(const struct side *new, const struct side *old)
{
	for (int depth = DEEPEST; depth > 0; depth--) {
		const struct map new_endings = index_endings(new, depth);
		const struct map old_endings = index_endings(old, depth);

		for (size_t i = 0; i < new->job->sources.all.count; i++) {
			const struct text ending = last_parts(new, i, depth);
			const union map_value *partner =
				new->pairs[i] ? NULL : map_find(&old_endings, ending);

			if (partner && partner->number != SIZE_MAX &&
			    map_find(&new_endings, ending)->number != SIZE_MAX)
				new->pairs[i] = old->pairs[partner->number - 1] = i + 1;
		}
	}
}

static uint64_t hash_text(struct text text)
{
	return XXH3_64bits(text.at, text.length);
}

/* The same for the words in any order, since moving lines can swap the two that a message names. */
static uint64_t hash_words(const char *message, bool only_numbers)
{
	uint64_t sum = 0;

	while (*message) {
		const struct text word = {message, strcspn(message, " ,()'")};

		if (!only_numbers || (*message >= '0' && *message <= '9'))
			sum += hash_text(word);
		message += word.length + (message[word.length] != '\0');
	}
	return sum;
}

/* A finding is known first by its message, and failing that by its entry and its numbers. */
static union map_value *count_of(struct map *counts, const struct side *side,
				 const struct finding *finding, bool by_entry)
{
	const bool names_two = finding->rule == RULE_SAME_ENCODING && !by_entry;
	const uint64_t key[] = {finding->rule, side->pairs[finding->source->order],
				hash_text(finding->mask),
				names_two ? 0 : hash_text(finding->subject),
				hash_words(finding->message, by_entry)};

	return map_slot_copy(counts, key, sizeof(key));
}

/* Hide one side's findings while `counts` has their like, moving the counts to `taken`. */
static size_t hide_counted(const struct side *side, struct map *counts, struct map *taken,
			   bool by_entry)
{
	const struct findings *findings = &side->job->findings;
	size_t hidden = 0;

	for (size_t i = 0; i < findings->all.count; i++) {
		struct finding *finding = findings->all.items[i];
		union map_value *count = finding->hidden || !side->pairs[finding->source->order]
						 ? NULL
						 : count_of(counts, side, finding, by_entry);

		if (!count || !count->number)
			continue;
		count->number--;
		count_of(taken, side, finding, by_entry)->number++;
		finding->hidden = true;
		hidden++;
	}
	return hidden;
}

size_t hide_old_findings(struct job *job, char *const *inputs, size_t count, struct job *base,
			 char *const *base_input)
{
	const struct side new = side_of(job, inputs, count);
	const struct side old = side_of(base, base_input, 1);
	size_t hidden = 0;

	findings_sort(&job->findings);
	findings_sort(&base->findings);
	pair_files(&new, &old);
	for (int by_entry = 0; by_entry <= 1; by_entry++) {
		struct map counts = {&base->arena, NULL};
		struct map taken = {&base->arena, NULL};

		for (size_t i = 0; i < base->findings.all.count; i++) {
			if (!base->findings.all.items[i]->hidden)
				count_of(&counts, &old, base->findings.all.items[i], by_entry)
					->number++;
		}
		hidden += hide_counted(&new, &counts, &taken, by_entry);
		hide_counted(&old, &taken, &counts, by_entry); /* each excuses only one */
	}
	return hidden;
}

#include "review/diff/print/tally.h"
#include "base/limits.h"
#include "base/map.h"

/* More CPUs than this would push the changes themselves off the screen. */
#define MOST_OPEN_CPUS 12

struct tally {
	const char *cpu;
	size_t of[CHANGE_KINDS];
};

struct tallies {
	LIST(struct tally *) cpus;
	struct tally subjects[SUBJECT_KINDS];
};

static int by_cpu(const void *a, const void *b)
{
	return strcmp((*(struct tally *const *)a)->cpu, (*(struct tally *const *)b)->cpu);
}

static struct tallies count(struct arena *arena, const struct changes *changes)
{
	struct map by_name = {arena, NULL};
	struct tallies tallies = {0};

	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		for (size_t i = 0; i < changes->of[kind].count; i++) {
			const struct subject *subject = &changes->of[kind].items[i]->subject;
			union map_value *slot = map_slot(&by_name, text_of(subject->cpu));
			struct tally *tally = slot->pointer;

			if (!tally) {
				tally = slot->pointer = NEW(arena, struct tally);
				tally->cpu = subject->cpu;
				*LIST_ADD(arena, &tallies.cpus) = tally;
			}
			tally->of[kind]++;
			tallies.subjects[subject->kind].of[kind]++;
		}
	}
	sort_items(tallies.cpus.items, tallies.cpus.count, sizeof(struct tally *), by_cpu);
	return tallies;
}

/* Only the kinds that some change has get a column. */
static void put_heading(struct buffer *out, const struct changes *changes, const char *corner)
{
	put_format(out, "| %s |", corner);
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		if (changes->of[kind].count)
			put_format(out, " %s |", change_names[kind]);
	}
	put(out, "\n|---|");
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		put(out, changes->of[kind].count ? "--:|" : "");
	put(out, "\n");
}

static void put_cells(struct buffer *out, const struct changes *changes, const struct tally *tally)
{
	put(out, " |");
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		if (tally->of[kind])
			put_format(out, " %zu |", tally->of[kind]);
		else if (changes->of[kind].count)
			put(out, " |");
	}
	put(out, "\n");
}

static void put_by_subject(struct buffer *out, const struct changes *changes,
			   const struct tallies *tallies)
{
	static const char *const labels[SUBJECT_KINDS] = {"CPUs and tables", "Core events",
							  "Uncore events", "Metrics"};
	static const struct tally none;

	put_heading(out, changes, "Of");
	for (enum subject_kind kind = 0; kind < SUBJECT_KINDS; kind++) {
		if (memcmp(tallies->subjects[kind].of, none.of, sizeof(none.of)) != 0) {
			put_format(out, "| %s", labels[kind]);
			put_cells(out, changes, &tallies->subjects[kind]);
		}
	}
}

void put_tally(struct pen *pen, const struct changes *changes, size_t most_bytes)
{
	struct arena scratch = {0};
	const struct tallies tallies = count(&scratch, changes);
	const size_t total = count_changes(changes);
	const bool is_folded = tallies.cpus.count > MOST_OPEN_CPUS;
	size_t shown = 0;

	put_format(&pen->out, "### %zu change%s in meaning\n\n", total, plural(total));
	if (is_folded) {
		put_by_subject(&pen->out, changes, &tallies);
		put(&pen->out, "\n<details><summary>Counts by CPU</summary>\n\n");
	}
	put_heading(&pen->out, changes, "CPU");
	for (; shown < tallies.cpus.count && pen->out.length < most_bytes; shown++) {
		put(&pen->out, "| ");
		pen->room = LIMIT_NAME_BYTES;
		put_quoted(pen, text_of(tallies.cpus.items[shown]->cpu));
		put_cells(&pen->out, changes, tallies.cpus.items[shown]);
	}
	if (shown < tallies.cpus.count) {
		put_format(&pen->out, "\nLeft out: the counts of %zu more CPUs.\n",
			   tallies.cpus.count - shown);
		pen->has_cut = true;
	}
	put(&pen->out, is_folded ? "\n</details>\n" : "");
	arena_release(&scratch);
}

#include "rows.h"
#include "tools/common/escape.h"

#include <stdlib.h>
#include <string.h>

#define NAME_WIDTH 43

/* For the other kinds, the table gives the heading. */
static const char *const headings[] = {
	[ROW_UNCORE] = "uncore: counted for the whole system",
	[ROW_ALIAS] = "sysfs: named by the kernel's drivers",
	[ROW_TIME] = "times: measured by the library, in ns",
	[ROW_METRIC] = "metrics: for stat -M",
	[ROW_GROUP] = "metric groups: for stat -M",
};

static void print_groups_as_json(const char *groups)
{
	putchar('[');
	while (*groups) {
		const size_t length = strcspn(groups, ";");

		escape_for_json(stream_sink, stdout, groups, length);
		groups += length + (groups[length] == ';');
		fputs(*groups ? "," : "", stdout);
	}
	putchar(']');
}

void print_rows_as_json(struct row *rows, size_t count)
{
	qsort(rows, count, sizeof(*rows), compare_ranks);
	for (const struct row *row = rows; row < rows + count; row++) {
		const bool is_machines = row->kind == ROW_ALIAS || row->kind == ROW_TIME;
		const char *cpu = row->table    ? row->table->name
				  : is_machines ? "linux/generic"
						: "";

		write_json(stdout, "{\"cpu\":%s,\"pmu\":%s,", cpu, row->pmu);
		if (row->kind == ROW_METRIC) {
			write_json(stdout, "\"metric\":%s,\"unit\":%s,\"groups\":", row->name,
				   row->unit);
			print_groups_as_json(row->groups);
		} else {
			write_json(stdout, "\"name\":%s", row->name);
		}
		write_json(stdout, ",\"description\":%s}\n", row->description);
	}
}

static void print_table_heading(const struct evcc_cpu *table)
{
	write_printable(stdout, table->name);
	fputs(": ", stdout);
	write_printable(stdout, table->title);
	if (!strstr(table->title, table->pmu))
		printf(" (%s)", table->pmu);
	putchar('\n');
}

static void print_line(const struct row *row)
{
	const bool shows_pmu = (row->kind == ROW_UNCORE || row->kind == ROW_METRIC) && row->pmu[0];
	const int gap = NAME_WIDTH - (int)strlen(row->name);

	fputs("  ", stdout);
	write_printable(stdout, row->name);
	if (gap > 0 && (shows_pmu || row->description[0]))
		printf("%*s", gap, "");
	if (shows_pmu) {
		fputs(" [", stdout);
		write_printable(stdout, row->pmu);
		putchar(']');
	}
	write_line(stdout, row->description[0] ? " " : "", row->description);
}

static bool share_heading(const struct row *a, const struct row *b)
{
	return a->kind == b->kind && (headings[a->kind] || a->table == b->table);
}

/*
 * Number the sections from 1, by their best rows. Matches by name get sections of their own, or
 * the very metric that was asked for could follow a hundred events that only mention it.
 */
static void number_sections(struct row *rows, size_t count)
{
	size_t sections = 0;

	for (const struct row *best = rows; best < rows + count; best++) {
		if (best->section)
			continue;
		sections++;
		for (size_t i = (size_t)(best - rows); i < count; i++) {
			if (share_heading(best, &rows[i]) &&
			    best->rank.is_by_name == rows[i].rank.is_by_name)
				rows[i].section = sections;
		}
	}
}

static int compare_sections(const void *a, const void *b)
{
	const size_t left = ((const struct row *)a)->section;
	const size_t right = ((const struct row *)b)->section;

	return left == right ? compare_ranks(a, b) : left < right ? -1 : 1;
}

void print_rows_as_text(struct row *rows, size_t count)
{
	qsort(rows, count, sizeof(*rows), compare_ranks);
	number_sections(rows, count);
	qsort(rows, count, sizeof(*rows), compare_sections);
	for (const struct row *row = rows; row < rows + count; row++) {
		if (row == rows || !share_heading(row - 1, row)) {
			fputs(row == rows ? "" : "\n", stdout);
			if (headings[row->kind])
				puts(headings[row->kind]);
			else
				print_table_heading(row->table);
		}
		print_line(row);
	}
}

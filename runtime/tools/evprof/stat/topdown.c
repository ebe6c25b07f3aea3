/* The top-down tree. The tables name no parents, so it comes from the groups of each metric. */
#include "text.h"

#include <string.h>
#include <strings.h>

#define BAR_WIDTH 20

/* A tree that is being printed: that of one kind of core. */
struct tree {
	FILE *out;
	const struct report *report;
	const struct metric_row *lines, *end;
	const char *pmu;
	unsigned depth;
	int width; /* of the names, with their indents */
};

/* Whether a metric is in the group whose name is `start` and then `ending`. */
static bool is_in_group(const struct metric_row *line, const char *start, const char *ending)
{
	const size_t length = strlen(start);

	for (const char *group = line->reading.metric->groups; *group;) {
		const size_t size = strcspn(group, ";");

		if (size == length + strlen(ending) && !strncasecmp(group, start, length) &&
		    !strncasecmp(group + length, ending, size - length))
			return true;
		group += size + (group[size] == ';');
	}
	return false;
}

static unsigned level_of(const struct metric_row *line, unsigned deepest)
{
	for (unsigned level = 1; level <= deepest; level++) {
		const char digit[] = {(char)('0' + level), '\0'};

		if (is_in_group(line, "TopdownL", digit) || is_in_group(line, "PipelineL", digit) ||
		    is_in_group(line, "Topdown_L", digit))
			return level;
	}
	return 0;
}

void arrange_tree(struct metric_row *lines, size_t count, unsigned deepest)
{
	for (size_t i = 0; i < count; i++)
		lines[i].level = level_of(&lines[i], deepest);
	for (struct metric_row *line = lines; line < lines + count; line++) {
		for (const struct metric_row *other = lines; !line->parent && other < lines + count;
		     other++) {
			if (other->level && other->level < line->level &&
			    !strcmp(other->reading.pmu, line->reading.pmu) &&
			    is_in_group(line, other->reading.name, "_group"))
				line->parent = other;
		}
	}
}

static bool is_in_tree(const struct tree *tree, const struct metric_row *line)
{
	return line->level && !strcmp(line->reading.pmu, tree->pmu);
}

/* Some vendors give a fraction, with no unit. Any other unit is no part of a whole. */
static bool as_percentage(const struct evcc_reading *reading, double *percent)
{
	*percent = reading->unit[0] ? reading->value : 100 * reading->value;
	return !reading->unit[0] || reading->unit[0] == '%' ||
	       !strncmp(reading->unit, "percent", 7);
}

static int indent_of(const struct metric_row *line)
{
	int indent = 2;

	while ((line = line->parent))
		indent += 2;
	return indent;
}

static void print_bar(FILE *out, double percent)
{
	fprintf(out, " %6.1f%% [", percent);
	for (int i = 0; i < BAR_WIDTH; i++)
		putc(percent * BAR_WIDTH / 100 >= i + 0.5 ? '=' : ' ', out);
	putc(']', out);
}

static void print_node(const struct tree *tree, const struct metric_row *line)
{
	const struct evcc_reading *reading = &line->reading;
	const int indent = indent_of(line);
	double percent;
	const bool has_bar = as_percentage(reading, &percent);

	fprintf(tree->out, "%c%*s", reading->flagged ? '*' : ' ', indent - 1, "");
	print_metric_name(tree->out, reading, false);
	fprintf(tree->out, "%*s", tree->width - indent - (int)strlen(reading->name), "");
	if (!reading->has_value)
		fputs(" <no value>", tree->out);
	else if (has_bar)
		print_bar(tree->out, percent);
	else
		fprintf(tree->out, " %7.3f", reading->value);
	print_metric_remarks(tree->out, tree->report, line, !has_bar);
}

/* The depth is at most MOST_LEVELS, as a parent has a lower level. */
// NOLINTNEXTLINE(misc-no-recursion)
static void print_branch(const struct tree *tree, const struct metric_row *top)
{
	print_node(tree, top);
	for (const struct metric_row *line = tree->lines; line < tree->end; line++) {
		if (line->parent == top)
			print_branch(tree, line);
	}
}

/* One that is flagged comes before one that is larger. Work that retires is no fault unless so. */
static const struct metric_row *worst_below(const struct tree *tree,
					    const struct metric_row *parent)
{
	const struct metric_row *worst = NULL;

	for (const struct metric_row *line = tree->lines; line < tree->end; line++) {
		const struct evcc_reading *reading = &line->reading;

		if (!is_in_tree(tree, line) || line->parent != parent ||
		    (!parent && line->level > 1) || !reading->has_value ||
		    (!reading->flagged &&
		     (reading->has_verdict || strcasestr(reading->name, "retiring"))))
			continue;
		if (!worst || reading->flagged > worst->reading.flagged ||
		    (reading->flagged == worst->reading.flagged &&
		     reading->value > worst->reading.value))
			worst = line;
	}
	return worst;
}

static bool has_group(const struct evcc_reading *reading, const char *name)
{
	return evcc_metric_group_find(reading->set, name, strlen(name)) >= 0;
}

static void print_hint(const struct tree *tree)
{
	const struct metric_row *worst = worst_below(tree, NULL);
	const struct metric_row *below;
	char group[256];

	if (!worst)
		return;
	while ((below = worst_below(tree, worst)))
		worst = below;
	fputs("hint: look at ", tree->out);
	write_printable(tree->out, worst->reading.name);
	snprintf(group, sizeof(group), "%s_group", worst->reading.name);
	if (has_group(&worst->reading, group)) {
		write_line(tree->out, "; to break it down, use -M ", group);
		return;
	}
	if (tree->depth == 1 && has_group(&worst->reading, "TopdownL2"))
		fputs("; --topdown=2 goes deeper", tree->out);
	putc('\n', tree->out);
}

/* Where the groups name no parents, each deeper level stands under a heading of its own. */
static void print_level(const struct tree *tree, unsigned level)
{
	bool lacks_heading = level > 1;

	for (const struct metric_row *line = tree->lines; line < tree->end; line++) {
		if (!is_in_tree(tree, line) || line->level != level || line->parent)
			continue;
		if (lacks_heading)
			fprintf(tree->out, "level %u:\n", level);
		lacks_heading = false;
		print_branch(tree, line);
	}
}

static void print_kind(struct tree *tree)
{
	bool is_flagged = false;

	for (const struct metric_row *line = tree->lines; line < tree->end; line++) {
		const int width = indent_of(line) + (int)strlen(line->reading.name);

		if (!is_in_tree(tree, line))
			continue;
		tree->width = width > tree->width ? width : tree->width;
		tree->depth = line->level > tree->depth ? line->level : tree->depth;
		is_flagged |= line->reading.flagged;
	}
	print_when_and_where(tree->out, tree->report, tree->lines->place);
	fputs(tree->pmu[0] ? "top-down on " : "top-down", tree->out);
	write_printable(tree->out, tree->pmu);
	fputs(is_flagged ? " (* is past its threshold):\n" : ":\n", tree->out);
	for (unsigned level = 1; level <= MOST_LEVELS; level++)
		print_level(tree, level);
	print_hint(tree);
}

void print_tree(FILE *out, const struct report *report, const struct metric_row *lines,
		size_t count)
{
	for (const struct metric_row *line = lines; line < lines + count; line++) {
		struct tree tree = {out, report, lines, lines + count, line->reading.pmu, 0, 0};
		const struct metric_row *first = lines;

		while (line->level && !is_in_tree(&tree, first))
			first++;
		if (line->level && first == line)
			print_kind(&tree);
	}
}

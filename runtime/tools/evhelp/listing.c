/* All of a CPU's events, in the layout of ophelp's listing or of its XML (schema 2.0). */
#include "tools/evhelp/evhelp.h"

#include <inttypes.h>
#include <string.h>

#define TITLE_START "oprofile: available events for CPU type "
#define LAST_COLUMN 99
#define EVENT_INDENT 8
#define MASK_INDENT 14

/* An event, or one of its alternatives, which ophelp lists as events too. */
struct item {
	const struct evcc_cpu *cpu;
	struct evcc_event event;
	struct evcc_details details;
	bool has_masks;
};

static void for_each_item(const struct evcc_cpu *cpu, void (*print)(const struct item *item))
{
	for (struct evcc_event event = {0}; evcc_event_next(cpu, &event);) {
		struct evcc_event way = event;
		struct evcc_event mask = event;
		struct item item = {.cpu = cpu, .has_masks = evcc_mask_next(cpu, &mask)};

		do {
			item.event = way;
			evcc_describe(cpu, &way, &item.details);
			if (!item.details.missing)
				print(&item);
			item.has_masks = false;
		} while (evcc_alternative_next(cpu, &way));
	}
}

static void print_wrapped(const char *text, size_t indent, size_t *column)
{
	while (*text) {
		const size_t word = strcspn(text, " ");

		if (*column + word > LAST_COLUMN) {
			printf("\n%*s", (int)indent, "");
			*column = indent;
		}
		escape_for_terminal(stream_sink, stdout, text, word + (text[word] == ' '));
		*column += word + 1;
		text += word + strspn(text + word, " ");
	}
}

static void print_withheld(const struct evcc_details *details, size_t indent, size_t *column)
{
	if (!details->withheld[0])
		return;
	print_wrapped(" (withheld: ", indent, column);
	print_wrapped(details->withheld, indent, column);
	putchar(')');
}

static void print_counters(const struct item *item)
{
	const char *extension = extension_name(item->details.marks);
	uint64_t counters = item->details.listed_counters;

	if (!counters)
		counters = item->details.counters;
	if (extension) {
		printf("ext: %s", extension);
	} else if (!counters || counters == (UINT64_C(1) << item->cpu->counters) - 1) {
		fputs("counter: all", stdout);
	} else {
		fputs("counter: ", stdout);
		for (int counter = 0; counters; counter++, counters >>= 1) {
			if (counters & 1)
				printf("%d%s", counter, counters > 1 ? ", " : "");
		}
	}
}

static void print_masks(const struct item *item)
{
	const char *default_name = default_mask_name(item->cpu, &item->event);

	fputs("\tUnit masks (default ", stdout);
	if (default_name)
		write_printable(stdout, default_name);
	else
		printf("0x%" PRIx32, item->details.mask);
	puts(")\n\t----------");
	for (struct evcc_event mask = item->event; evcc_mask_next(item->cpu, &mask);) {
		struct evcc_details details;
		size_t column = MASK_INDENT;

		evcc_describe(item->cpu, &mask, &details);
		printf("\t0x%02" PRIx32 ": ", details.mask);
		if (mask.name[0]) {
			fputs("(name=", stdout);
			write_printable(stdout, mask_name(mask.name));
			fputs(") ", stdout);
			column += strlen("(name= ) ") + strlen(mask_name(mask.name)) + 1;
		}
		print_wrapped(details.description, MASK_INDENT, &column);
		print_withheld(&details, MASK_INDENT, &column);
		putchar('\n');
	}
}

static void print_text_item(const struct item *item)
{
	size_t column = EVENT_INDENT;
	char minimum[32];

	write_printable(stdout, item->event.name);
	fputs(": (", stdout);
	print_counters(item);
	fputs(")\n\t", stdout);
	print_wrapped(item->details.description, EVENT_INDENT, &column);
	print_withheld(&item->details, EVENT_INDENT, &column);
	snprintf(minimum, sizeof(minimum), " (min count: %" PRIu32 ")", item->details.minimum);
	print_wrapped(minimum, EVENT_INDENT, &column);
	putchar('\n');
	if (item->has_masks)
		print_masks(item);
}

void list_as_text(const struct evcc_cpu *cpu)
{
	fputs(TITLE_START "\"", stdout);
	write_printable(stdout, cpu->title);
	puts("\"\n");
	if (cpu->manual[0]) {
		write_line(stdout, "See ", cpu->manual);
		putchar('\n');
	}
	for_each_item(cpu, print_text_item);
}

/* Write the inside of an XML attribute, in ASCII. */
static void print_xml(const char *text)
{
	static const char *const entities[] = {['&'] = "&amp;",
					       ['<'] = "&lt;",
					       ['>'] = "&gt;",
					       ['"'] = "&quot;",
					       ['\''] = "&apos;"};
	const size_t length = strlen(text);

	for (size_t at = 0; at < length;) {
		const struct character next = first_character(text + at, length - at);

		if (!next.visible || next.size > 1)
			printf("&#x%x;",
			       next.visible ? (unsigned)next.point : REPLACEMENT_CHARACTER);
		else if (next.point <= '>' && entities[next.point])
			fputs(entities[next.point], stdout);
		else
			putchar(text[at]);
		at += next.size;
	}
}

static void print_attribute(const char *name, const char *value)
{
	printf(" %s=\"", name);
	print_xml(value);
	putchar('"');
}

static void print_xml_description(const struct evcc_details *details)
{
	fputs(" desc=\"", stdout);
	print_xml(details->description);
	if (details->withheld[0]) {
		fputs(" (withheld: ", stdout);
		print_xml(details->withheld);
		putchar(')');
	}
	putchar('"');
}

static void print_xml_masks(const struct item *item)
{
	const uint32_t marks = item->details.marks;

	printf("<unit_masks default=\"%" PRIu32 "\" category=\"%s\">\n", item->details.mask,
	       marks & EVCC_BITMASK     ? "bitmask"
	       : marks & EVCC_EXCLUSIVE ? "exclusive"
					: "mandatory");
	for (struct evcc_event mask = item->event; evcc_mask_next(item->cpu, &mask);) {
		struct evcc_details details;

		evcc_describe(item->cpu, &mask, &details);
		fputs("<unit_mask", stdout);
		if (mask.name[0])
			print_attribute("name", mask_name(mask.name));
		printf(" mask=\"%" PRIu32 "\"", details.mask);
		print_xml_description(&details);
		puts("/>");
	}
	puts("</unit_masks>");
}

static void print_xml_item(const struct item *item)
{
	const char *extension = extension_name(item->details.marks);

	fputs("<event", stdout);
	print_attribute("event_name", item->event.name);
	print_xml_description(&item->details);
	printf(" counter_mask=\"%" PRIu32 "\"", item->details.listed_counters);
	if (extension)
		print_attribute("ext", extension);
	printf(" min_count=\"%" PRIu32 "\"%s>\n", item->details.minimum,
	       item->has_masks ? "" : "/");
	if (item->has_masks) {
		print_xml_masks(item);
		puts("</event>");
	}
}

void list_as_xml(const struct evcc_cpu *cpu)
{
	fputs("<help_events schemaversion=\"2.0\">\n<header title=\"" TITLE_START "&quot;", stdout);
	print_xml(cpu->title);
	fputs("&quot;\"", stdout);
	print_attribute("doc", cpu->manual);
	puts("/>");
	for_each_item(cpu, print_xml_item);
	puts("</help_events>");
}

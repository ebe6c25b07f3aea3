/* The questions about specs: their counters, masks and codes, and the default one. */
#include "tools/evhelp/evhelp.h"

#include <evcc/spec.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

/* ophelp's allowance for the cost of unwinding a stack. */
#define CALLGRAPH_FACTOR 15

#define FLAG_MARKS (EVCC_EDGE | EVCC_INVERT | EVCC_ANY_THREAD | EVCC_EQUAL | EVCC_PRECISE)

bool fail(const char *format, ...)
{
	char message[4096];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	write_line(stderr, "evhelp: ", message);
	return false;
}

/* With EVCC_REGISTERS, a CPU that perf cannot drive is answered too. */
static unsigned flags_of(const struct request *request)
{
	return EVCC_REGISTERS | (request->counting ? EVCC_COUNTING : 0);
}

static bool refuse(const struct evcc_cpu *cpu, const char *spec, unsigned flags)
{
	char why[2048];

	evcc_explain(cpu, spec, flags, why, sizeof(why));
	return fail("%.600s: %s", spec,
		    why[0] ? why : "unknown event: evhelp knows only the table's own");
}

static bool refuse_no_count(const char *spec)
{
	return fail("%.600s has no count: write NAME:COUNT, or add -i", spec);
}

const char *mask_name(const char *name)
{
	const char *dot = strchr(name, '.');

	return dot ? dot + 1 : name;
}

const char *extension_name(uint32_t marks)
{
	return marks & EVCC_IBS_FETCH ? "ibs_fetch" : marks & EVCC_IBS_OP ? "ibs_op" : NULL;
}

const char *default_mask_name(const struct evcc_cpu *cpu, const struct evcc_event *event)
{
	struct evcc_event mask = *event;

	return evcc_default_mask(cpu, &mask) ? mask_name(mask.name) : NULL;
}

/* Whether two specs ask for the same thing. An alternative has its event's name, not its code. */
static bool same_request(const struct evcc_encoding *a, const struct evcc_encoding *b)
{
	const size_t stem = strcspn(a->name, ".");

	return stem == strcspn(b->name, ".") && !memcmp(a->name, b->name, stem) &&
	       (a->code == b->code || (stem && !strcmp(a->name, b->name))) &&
	       (stem || a->config == b->config) && a->mask == b->mask && a->cmask == b->cmask &&
	       !((a->marks ^ b->marks) & FLAG_MARKS) && a->config1 == b->config1 &&
	       a->period == b->period && a->precise == b->precise &&
	       a->exclude_kernel == b->exclude_kernel && a->exclude_user == b->exclude_user;
}

/* ophelp's callers look the event up in the same table, which has no "cycles". */
static bool is_tables_own(const struct request *request, const char *text)
{
	struct evcc_encoding encoding;
	struct evcc_spec spec;

	evcc_spec_parse(text, &spec);
	spec.table_only = true;
	return !evcc_encode_spec(&request->cpu, &spec, flags_of(request), &encoding);
}

static bool passes_checks(const struct request *request, const struct evcc_encoding *encodings,
			  size_t index)
{
	const struct evcc_encoding *encoding = &encodings[index];
	const uint64_t least = (uint64_t)encoding->minimum * CALLGRAPH_FACTOR;
	const char *spec = request->specs[index];

	if (!is_tables_own(request, spec))
		return refuse(&request->cpu, spec, flags_of(request));
	if (!request->counting && !encoding->period_given)
		return refuse_no_count(spec);
	if (!request->counting && request->callgraph && encoding->period < least)
		return fail("%.600s: with call graphs the count must be at least %" PRIu64, spec,
			    least);
	for (size_t i = 0; i < index; i++) {
		if (same_request(&encodings[i], encoding))
			return fail("%.600s repeats %.600s: leave one out", spec,
				    request->specs[i]);
	}
	return true;
}

bool show_counters(const struct request *request)
{
	struct evcc_encoding encodings[EVCC_MAX_ALLOCATION];
	char why[2048];

	if (request->count > EVCC_MAX_ALLOCATION)
		return fail("at most %d events can be checked together", EVCC_MAX_ALLOCATION);
	if (evcc_allocate(&request->cpu, request->specs, request->count, flags_of(request),
			  encodings, NULL)) {
		evcc_explain_allocation(&request->cpu, request->specs, request->count,
					flags_of(request), encodings, why, sizeof(why));
		return fail("%s", why);
	}
	for (size_t i = 0; i < request->count; i++) {
		if (!passes_checks(request, encodings, i))
			return false;
	}
	for (size_t i = 0; i < request->count; i++) {
		const char *extension = extension_name(encodings[i].marks);

		if (encodings[i].counter >= 0)
			printf("%d ", encodings[i].counter);
		else
			printf("%s ", extension ? extension : "N/A");
	}
	putchar('\n');
	return true;
}

/* Encode the one spec. As in ophelp its count must be there, but may be below the minimum. */
static bool choose_mask(const struct request *request, struct evcc_encoding *encoding)
{
	const unsigned flags = flags_of(request);
	const char *text = request->specs[0];
	struct evcc_spec spec;

	evcc_spec_parse(text, &spec);
	spec.ignores_period = spec.table_only = true;
	if (evcc_encode_spec(&request->cpu, &spec, flags, encoding))
		return refuse(&request->cpu, text, flags);
	if (!request->counting && !encoding->period_given)
		return refuse_no_count(text);
	return encoding->name[0] || fail("%.600s is a raw code, not the name of an event", text);
}

bool show_unit_mask(const struct request *request)
{
	struct evcc_encoding encoding = {0};
	struct evcc_event event;
	const char *name = NULL;

	if (!choose_mask(request, &encoding))
		return false;
	if (encoding.named_masks == 1)
		name = mask_name(encoding.name);
	else if (!encoding.named_masks && !encoding.mask_given &&
		 !evcc_event_find(&request->cpu, encoding.name, &event))
		name = default_mask_name(&request->cpu, &event);
	if (name)
		write_line(stdout, "", name);
	else
		printf("%" PRIu32 "\n", encoding.mask);
	return true;
}

bool show_extra_mask(const struct request *request)
{
	struct evcc_encoding encoding = {0};
	uint64_t flags;

	if (!choose_mask(request, &encoding))
		return false;
	/* The bits of an x86 event select, where OProfile keeps pebs in place of pin control. */
	flags = (uint64_t)encoding.cmask << 24 | (encoding.marks & EVCC_EDGE ? 1U << 18 : 0) |
		(encoding.marks & EVCC_PRECISE ? 1U << 19 : 0) |
		(encoding.marks & EVCC_ANY_THREAD ? 1U << 21 : 0) |
		(encoding.marks & EVCC_INVERT ? 1U << 23 : 0);
	printf("%" PRIu64 "\n",
	       flags ? (uint64_t)encoding.mask << 8 | flags | 1U << 22 : encoding.mask);
	return true;
}

bool show_code(const struct request *request)
{
	const struct evcc_cpu *cpu = &request->cpu;
	const char *name = request->specs[0];
	struct evcc_details details = {0};
	struct evcc_event event;

	if (!evcc_event_find_any(cpu, name, &event))
		evcc_describe(cpu, &event, &details);
	/* With only its default mask in doubt, an event still has a code. */
	if (!details.only_name_withheld && evcc_event_find(cpu, name, &event)) {
		if (evcc_explain(cpu, name, EVCC_REGISTERS, NULL, 0))
			return refuse(cpu, name, EVCC_REGISTERS);
		return fail("%.600s is not the name of an event; -e checks a spec", name);
	}
	printf("%" PRIu64, details.code);
	if (details.has_mmcr)
		printf(" mmcr0:%" PRIu64 " mmcr1:%" PRIu64 " mmcra:%" PRIu64, details.mmcr[0],
		       details.mmcr[1], details.mmcr[2]);
	putchar('\n');
	return true;
}

static void print_spec(const struct evcc_spec *spec)
{
	char text[1024];

	evcc_spec_print(spec, text, sizeof(text));
	puts(text);
}

/* Print the default in five fields, if that means the same. With no name, the mask is a number. */
static bool offer_default(const struct evcc_cpu *cpu, const struct evcc_encoding *wanted,
			  const char *mask)
{
	struct evcc_encoding encoding;
	struct evcc_spec spec;

	evcc_spec_start(&spec, cpu->default_event, strcspn(cpu->default_event, "."));
	evcc_spec_add(&spec, "", EVCC_DECIMAL, wanted->period);
	evcc_spec_add(&spec, mask, mask[0] ? EVCC_WORD : EVCC_DECIMAL, wanted->mask);
	evcc_spec_add(&spec, "", EVCC_DECIMAL, 1);
	evcc_spec_add(&spec, "", EVCC_DECIMAL, 1);
	if (evcc_encode_spec(cpu, &spec, EVCC_REGISTERS, &encoding) ||
	    !same_request(&encoding, wanted))
		return false;
	print_spec(&spec);
	return true;
}

bool show_default_event(const struct evcc_cpu *cpu)
{
	const char *name = cpu->default_event;
	struct evcc_encoding wanted;
	struct evcc_event mask;
	struct evcc_spec spec;

	if (!name[0])
		return true;
	if (evcc_encode(cpu, name, EVCC_REGISTERS, &wanted) || evcc_event_find(cpu, name, &mask))
		return refuse(cpu, name, EVCC_REGISTERS);
	if (offer_default(cpu, &wanted, "") ||
	    (strchr(name, '.') && offer_default(cpu, &wanted, mask_name(name))))
		return true;
	while (evcc_mask_next(cpu, &mask)) {
		if (offer_default(cpu, &wanted, mask_name(mask.name)))
			return true;
	}
	evcc_spec_start(&spec, name, strlen(name));
	evcc_spec_add(&spec, "", EVCC_DECIMAL, wanted.period);
	print_spec(&spec);
	return true;
}

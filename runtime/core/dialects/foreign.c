/* Syntax that perf takes and no event database can. It is refused as what it is. */
#include "core/dialects/dialects.h"
#include "core/modifiers.h"
#include "core/suggest.h"

#define NO_PART " no part of an event database; use perf for it"

/* Those whose tracepoints do not repeat their name, as sched:sched_switch does. */
#define SUBSYSTEMS                                                                                \
	"syscalls raw_syscalls kmem power timer net irq irq_vectors exceptions ftrace probe "     \
	"printk filemap vmscan compaction migrate huge_memory writeback lock module random sock " \
	"udp nmi msr ras kvmmmu pagemap oom"

static bool has_byte(const char *text, size_t length, char byte, char other_byte)
{
	return evcc_span(text, length, byte, other_byte) < length;
}

static bool has_capitals(const char *text, size_t length)
{
	while (length && (text[length - 1] < 'A' || text[length - 1] > 'Z'))
		length--;
	return length;
}

static bool holds_text(const char *whole, size_t whole_length, const char *text, size_t length)
{
	for (size_t i = 0; i + length <= whole_length; i++) {
		if (!memcmp(whole + i, text, length))
			return true;
	}
	return false;
}

/* SUBSYSTEM:NAME has the form of NAME:MASK, so a name that is near an event's is a slip. */
static bool is_tracepoint(const struct evcc_request *request, const struct evcc_spec *spec)
{
	const struct evcc_spec_term *term = spec->terms;
	const char *name = spec->name;
	const size_t length = spec->name_length;
	struct evcc_event nearest;

	if (length && name[0] == '%')
		return true; /* a probe point that a program declares */
	if (!length || !spec->count || request->prefix || term->form != EVCC_WORD ||
	    evcc_kind_of_term(term) || has_capitals(name, length) ||
	    has_byte(name, length, '.', '.'))
		return false;
	if (has_byte(name, length, '*', '?') || has_byte(term->text, term->length, '*', '?') ||
	    evcc_find_word(SUBSYSTEMS, name, length, NULL) >= 0 ||
	    (length > 1 && holds_text(term->text, term->length, name, length)) ||
	    (length > 4 && (!memcmp(name, "sdt_", 4) || !memcmp(name, "probe", 5))))
		return true;
	return has_byte(term->text, term->length, '_', '/') &&
	       !has_capitals(term->text, term->length) &&
	       !evcc_nearest(request->cpu, name, length, &nearest, 1);
}

bool evcc_is_probe_pmu(const struct evcc_spec *spec)
{
	return spec->pmu && evcc_find_word("tracepoint breakpoint kprobe uprobe", spec->pmu,
					   spec->pmu_length, NULL) >= 0;
}

static bool is_bpf_file(const char *text, size_t length)
{
	return length > 2 && text[length - 2] == '.' &&
	       (text[length - 1] == 'o' || text[length - 1] == 'c');
}

/* Whether the name, or a term outside the slashes, holds one of two bytes. */
static bool has_stray(const struct evcc_spec *spec, char byte, char other_byte)
{
	bool found = has_byte(spec->name, spec->name_length, byte, other_byte) ||
		     has_byte(spec->pmu, spec->pmu_length, byte, other_byte);

	for (size_t i = spec->inner_count; i < spec->count; i++)
		found |= has_byte(spec->terms[i].text, spec->terms[i].length, byte, other_byte);
	return found;
}

/* Why the spec is no event's, or null. */
static const char *foreign_reason(const struct evcc_request *request, const struct evcc_spec *spec,
				  bool is_unknown)
{
	const bool is_lost = is_unknown && !spec->table_only;

	if (is_unknown && spec->count && evcc_is_text(spec->name, spec->name_length, "mem") &&
	    spec->terms->text[0] >= '0' && spec->terms->text[0] <= '9')
		return "this is a breakpoint, which is" NO_PART;
	if (is_unknown && evcc_is_probe_pmu(spec))
		return "this is a tracepoint or a breakpoint, which is" NO_PART;
	if (has_stray(spec, ',', ','))
		return "this is several events, and one is wanted here";
	/* Empty braces are no group, and a file may have put them in a name. */
	if (has_stray(spec, '{', '}') && !holds_text(spec->name, spec->name_length, "{}", 2))
		return "the braces do not hold one whole event";
	if (is_lost && is_tracepoint(request, spec))
		return "this is a tracepoint, which is" NO_PART;
	if (is_lost && (is_bpf_file(request->name, request->length) ||
			(spec->count && is_bpf_file(spec->terms[spec->count - 1].text,
						    spec->terms[spec->count - 1].length))))
		return "this is a BPF program, which is" NO_PART;
	if (has_stray(spec, '/', '/'))
		return "the slashes or quotes do not pair up: write PMU/TERMS/ or NAME/TERMS/";
	if (is_unknown && has_byte(request->name, request->length, '@', '@'))
		return "only a formula has @ for a slash: write PMU/TERMS/";
	if (is_lost && !spec->pmu && has_byte(request->name, request->length, '*', '?'))
		return "an event's name takes no wildcard; only a PMU's does";
	return NULL;
}

int evcc_name_foreign_syntax(struct evcc_request *request, const struct evcc_spec *spec, int status)
{
	const char *why = status == EVCC_UNKNOWN_EVENT || status == EVCC_UNKNOWN_MASK ||
					  status == EVCC_BAD_SPEC
				  ? foreign_reason(request, spec, status == EVCC_UNKNOWN_EVENT)
				  : NULL;

	request->is_foreign = why && status == EVCC_UNKNOWN_EVENT;
	return why ? evcc_refuse(request, EVCC_BAD_SPEC, why) : status;
}

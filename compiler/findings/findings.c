#include "findings/findings.h"
#include "base/limits.h"

#define LONGEST_MESSAGE 1000
#define MOST_NOTES_SHOWN 16
#define MOST_NOTES_OF_A_CAUSE 4 /* they are alike, so a few show the pattern */

/* A message may quote a word of any length. */
PRINTF_LIKE(2, 0)
static const char *message_of(struct arena *arena, const char *format, va_list arguments)
{
	char *message = format_string_v(arena, format, arguments);

	if (strlen(message) > LONGEST_MESSAGE + 3)
		memcpy(message + LONGEST_MESSAGE, "...", 4);
	return message;
}

PRINTF_LIKE(6, 0)
static struct finding *report_v(struct findings *findings, enum rule_id rule, struct text where,
				struct text subject, const char *help, const char *format,
				va_list arguments)
{
	const uintptr_t key[2] = {rule, (uintptr_t)where.at};
	union map_value *slot = map_slot_copy(&findings->seen, key, sizeof(key));
	struct finding *finding = slot->pointer;

	if (!finding) {
		finding = slot->pointer = NEW(findings->arena, struct finding);
		finding->rule = rule;
		finding->where = where;
		finding->subject = subject;
		finding->help = help;
		finding->hidden = findings_flooded(findings);
		finding->message = message_of(findings->arena, format, arguments);
		*LIST_ADD(findings->arena, &findings->all) = finding;
		findings->fatal_count += rules[rule].level == LEVEL_FATAL;
		findings->counts[rule]++;
	}
	findings->faults += rules[rule].level == LEVEL_FATAL;
	finding->hits++;
	return finding;
}

struct finding *report(struct findings *findings, enum rule_id rule, struct text where,
		       struct text subject, const char *format, ...)
{
	struct finding *finding;
	va_list arguments;

	va_start(arguments, format);
	finding = report_v(findings, rule, where, subject, NULL, format, arguments);
	va_end(arguments);
	return finding;
}

struct finding *advise(struct findings *findings, enum rule_id rule, struct text where,
		       struct text subject, const char *help, const char *format, ...)
{
	struct finding *finding;
	va_list arguments;

	va_start(arguments, format);
	finding = report_v(findings, rule, where, subject, help, format, arguments);
	va_end(arguments);
	return finding;
}

void accept_idiom(struct findings *findings, enum rule_id rule, struct text where,
		  struct text subject)
{
	const struct finding idiom = {
		.rule = rule, .where = where, .subject = subject, .message = "", .hidden = true};

	*LIST_ADD(findings->arena, &findings->all) =
		arena_copy(findings->arena, &idiom, sizeof(idiom));
}

void finding_note(struct findings *findings, struct finding *finding, struct text where,
		  const char *format, ...)
{
	va_list arguments;

	if (finding->hits > 1)
		return;
	va_start(arguments, format);
	*LIST_ADD(findings->arena, &finding->notes) = (struct note){
		.where = where, .message = message_of(findings->arena, format, arguments)};
	va_end(arguments);
}

void finding_help(struct findings *findings, struct finding *finding, const char *format, ...)
{
	va_list arguments;

	if (finding->hits > 1)
		return;
	va_start(arguments, format);
	finding->help = format_string_v(findings->arena, format, arguments);
	va_end(arguments);
}

void finding_cause(struct findings *findings, struct finding *finding, const char *format, ...)
{
	va_list arguments;

	if (finding->cause)
		return;
	va_start(arguments, format);
	finding->cause = format_string_v(findings->arena, format, arguments);
	va_end(arguments);
}

size_t finding_notes_shown(const struct finding *finding)
{
	const size_t most =
		finding->cause && finding->folded ? MOST_NOTES_OF_A_CAUSE : MOST_NOTES_SHOWN;

	return finding->notes.count < most ? finding->notes.count : most;
}

size_t finding_unshown(const struct finding *finding)
{
	size_t count = 0;

	for (size_t i = finding_notes_shown(finding); i < finding->notes.count; i++)
		count += !finding->folded || finding->notes.items[i].hit;
	return count;
}

bool findings_flooded(const struct findings *findings)
{
	return findings->fatal_count - findings->set_aside >= LIMIT_FATAL_FINDINGS;
}

size_t findings_count(const struct findings *findings, enum level least)
{
	size_t count = 0;

	for (size_t i = 0; i < findings->all.count; i++) {
		const struct finding *finding = findings->all.items[i];

		count += !finding->hidden && rules[finding->rule].level >= least;
	}
	return count;
}

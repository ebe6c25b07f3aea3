#include "input/text_checks.h"
#include "oprofile/read/descriptor.h"

bool descriptor_report_spaces(const struct descriptor_builder *builder, enum rule_id rule)
{
	for (size_t i = 0; i < builder->words.count; i++) {
		if (report_no_break_space(&builder->job->findings, rule, builder->words.items[i]))
			return true;
	}
	return false;
}

void descriptor_refuse(struct descriptor_builder *builder, enum rule_id rule, struct text where,
		       const char *problem, const char *help)
{
	struct findings *findings = &builder->job->findings;

	if (report_no_break_space(findings, RULE_SYNTAX, where) ||
	    descriptor_report_spaces(builder, RULE_SYNTAX))
		return;
	finding_help(
		findings,
		report(findings, rule, where, NO_SUBJECT, "'%.*s' %s", TEXT_ARGS(where), problem),
		"%s", help);
}

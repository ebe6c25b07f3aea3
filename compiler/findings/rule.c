#include "findings/rule.h"

const struct rule rules[RULE_COUNT] = {
#define RULE(constant, name, level, check, summary, why) {name, level, summary, why},
#include "findings/catalog/all.def"
#undef RULE
};

enum rule_id rule_named(struct text name)
{
	enum rule_id rule = 0;

	while (rule < RULE_COUNT && !text_is(name, rules[rule].name))
		rule++;
	return rule;
}

const char *level_name(enum level level)
{
	if (level == LEVEL_FATAL)
		return "fatal";
	return level == LEVEL_DEFECT ? "defect" : "warning";
}

/* The rules, as catalog/all.def declares them. */
#ifndef FINDINGS_RULE_H
#define FINDINGS_RULE_H

#include "base/text.h"

enum level {
	LEVEL_WARNING,
	LEVEL_FAILING, /* a warning that fails `evcc check` */
	LEVEL_DEFECT,
	LEVEL_FATAL,
	LEVEL_COUNT
};

enum rule_id {
#define RULE(constant, ...) RULE_##constant,
#include "findings/catalog/all.def"
#undef RULE
	RULE_COUNT
};

struct rule {
	const char *name;
	enum level level;
	const char *summary;
	const char *why;
};

extern const struct rule rules[RULE_COUNT];

/* The rule with this name, in any case; or RULE_COUNT. */
enum rule_id rule_named(struct text name);

/* "fatal", "defect" or "warning". */
const char *level_name(enum level level);

#endif

/*
 * The checks over the IR, declared from the table of rules in findings/catalog.
 *
 * Defects are looked for first, in the table's order, and withhold their entries. If warnings are
 * wanted, their EACH_ENTRY checks then get the entries that are left, and their EACH_CPU checks
 * come last.
 */
#ifndef IR_CHECK_H
#define IR_CHECK_H

#include "ir/ir.h"

/* One CPU being checked. */
struct check {
	struct findings *findings;
	struct cpu *cpu;
	struct arena *scratch; /* released after this CPU */
	bool *doubted;         /* for each entry, whether a warning puts its encoding in doubt */
	struct power_group *groups; /* as check_group_counters leaves them */
};

typedef void entry_check(struct check *check, struct entry *entry);
typedef void cpu_check(struct check *check);

#define EACH_ENTRY(function) entry_check function;
#define EACH_CPU(function) cpu_check function;
#define NO_CHECK
#define RULE(constant, name, level, check, summary, why) check
#include "findings/catalog/all.def"
#undef RULE
#undef NO_CHECK
#undef EACH_CPU
#undef EACH_ENTRY

/* Keep an entry out of comparisons with others, so that one mistake gives one finding. */
static inline void doubt_encoding(struct check *check, const struct entry *entry)
{
	check->doubted[entry - check->cpu->entries] = true;
}

#endif

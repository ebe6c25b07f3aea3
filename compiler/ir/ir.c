#include "ir/ir.h"
#include "core/number.h"

const struct scheme_facts schemes[EVCC_SCHEME_COUNT] = {
#define X(constant, name, function, code_bits, mask_bits, fields, facts) \
	{name, code_bits, mask_bits, fields, facts},
	EVCC_SCHEMES(X)
#undef X
};

bool cpu_is_power(const struct cpu *cpu)
{
	return cpu->grouped || cpu_is(cpu, EVCC_POWER) || !strncmp(cpu->name, "ppc64/", 6) ||
	       !strncmp(cpu->name, "powerpc/", 8);
}

size_t family_end(const struct cpu *cpu, size_t index)
{
	do
		index++;
	while (index < cpu->entry_count && cpu->entries[index].kind != EVCC_EVENT);
	return index;
}

struct text name_without_group(struct text name, uint32_t *group)
{
	size_t end = name.length;
	uint64_t number;

	while (end && name.at[end - 1] >= '0' && name.at[end - 1] <= '9')
		end--;
	*group = 0;
	if (end <= 4 || memcmp(name.at + end - 4, "_GRP", 4) != 0 ||
	    !evcc_read_digits(name.at + end, name.length - end, 10, &number) || number > UINT32_MAX)
		return name;
	*group = (uint32_t)number;
	return (struct text){name.at, end - 4};
}

const struct entry *cpu_find_entry(const struct cpu *cpu, struct text name)
{
	for (size_t i = 0; i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];
		uint32_t group;

		if (text_equal(entry->name, name) ||
		    (entry->group && text_equal(name_without_group(entry->name, &group), name)))
			return entry;
	}
	return NULL;
}

#include "linux/cpu_lists.h"
#include "linux/system_files.h"

static bool take_cpu_range(const char **list, uint64_t *low, uint64_t *high)
{
	*list += **list == ',';
	if (!evcc_take_digits(list, 10, low))
		return false;
	*high = *low;
	if (**list != '-')
		return true;
	++*list;
	return evcc_take_digits(list, 10, high);
}

bool evcc_next_cpu(struct evcc_cpu_walk *walk)
{
	if (walk->cpu >= walk->last)
		return take_cpu_range(&walk->rest, &walk->cpu, &walk->last);
	walk->cpu++;
	return true;
}

bool evcc_is_cpu_list(const char *list)
{
	uint64_t low;
	uint64_t high;

	for (bool is_first = true; *list; is_first = false) {
		if ((*list == ',') == is_first || !take_cpu_range(&list, &low, &high) ||
		    low > high || high > UINT16_MAX)
			return false;
	}
	return true;
}

static bool list_meets_range(const char *list, uint64_t first, uint64_t last)
{
	uint64_t low;
	uint64_t high;

	while (take_cpu_range(&list, &low, &high)) {
		if (last >= low && first <= high)
			return true;
	}
	return false;
}

bool evcc_list_has(const char *list, uint64_t number)
{
	return list_meets_range(list, number, number);
}

int64_t evcc_first_cpu_where(const char *list, const char *other, bool is_in)
{
	for (struct evcc_cpu_walk walk = {.rest = list}; evcc_next_cpu(&walk);) {
		if (evcc_list_has(other, walk.cpu) == is_in)
			return (int64_t)walk.cpu;
	}
	return -1;
}

bool evcc_lists_meet(const char *list, const char *other)
{
	uint64_t low;
	uint64_t high;

	while (take_cpu_range(&list, &low, &high)) {
		if (list_meets_range(other, low, high))
			return true;
	}
	return false;
}

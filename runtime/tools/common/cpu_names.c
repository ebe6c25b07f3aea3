#include "tools/common/cpu_names.h"
#include "tools/common/spelling.h"

#include <stdio.h>
#include <string.h>

static const char *last_part(const char *name)
{
	const char *slash = strrchr(name, '/');

	return slash ? slash + 1 : name;
}

static enum name_fit fit_of(const char *typed, const char *name)
{
	const size_t length = strlen(typed);
	const size_t name_length = strlen(name);
	const char *own = last_part(name);
	const char *part = last_part(typed);
	int slips;

	if (!strcasecmp(typed, name))
		return FIT_WHOLE;
	if (length < name_length && name[name_length - length - 1] == '/' &&
	    !strcasecmp(typed, name + name_length - length))
		return FIT_LAST_PART;
	if (!strcasecmp(part, own))
		return FIT_ELSEWHERE;
	if ((length > 1 && strcasestr(name, typed)) || (strlen(part) > 2 && strcasestr(own, part)))
		return FIT_INSIDE;
	slips = slips_between(part, strlen(part), own, strlen(own));
	return slips == 1 ? FIT_ONE_SLIP : slips ? FIT_TWO_SLIPS : FIT_NONE;
}

bool name_means(const char *typed, const char *name)
{
	return fit_of(typed, name) >= FIT_LAST_PART;
}

void meanings_offer(struct meanings *meanings, const char *name)
{
	const enum name_fit fit = fit_of(meanings->typed, name);

	if (fit == FIT_NONE || fit < meanings->fit)
		return;
	if (fit > meanings->fit)
		*meanings = (struct meanings){.typed = meanings->typed, .fit = fit};
	for (size_t i = 0; i < meanings->count; i++) {
		if (!strcmp(meanings->names[i], name))
			return;
	}
	if (meanings->count < MOST_MEANINGS)
		meanings->names[meanings->count++] = name;
	else
		meanings->has_more = true;
}

const char *only_meaning(const struct meanings *meanings)
{
	return meanings->fit >= FIT_LAST_PART && meanings->count == 1 ? meanings->names[0] : NULL;
}

bool is_ambiguous(const struct meanings *meanings)
{
	return meanings->fit >= FIT_LAST_PART && meanings->count > 1;
}

struct name_list meanings_list(const struct meanings *meanings)
{
	const size_t count = meanings->count + meanings->has_more;
	struct name_list list = {""};

	for (size_t i = 0; i < count; i++) {
		const size_t used = strlen(list.text);
		const char *joint = i + 1 < count ? ", " : " or ";

		snprintf(list.text + used, sizeof(list.text) - used, "%s%s", i ? joint : "",
			 i < meanings->count ? meanings->names[i] : "another");
	}
	return list;
}

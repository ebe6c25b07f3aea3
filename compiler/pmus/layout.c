#include "pmus/pmus.h"

bool layout_find(const struct pmu_layout *layout, const char *term, struct pmu_field *field)
{
	const char *name = term;

	for (unsigned synonym = 0; layout; synonym++) {
		for (size_t i = 0; i < layout->fields.count; i++) {
			if (!strcmp(layout->fields.items[i].name, name)) {
				*field = layout->fields.items[i];
				return true;
			}
		}
		name = evcc_format_synonym(term, strlen(term), synonym);
		if (!name)
			break;
	}
	field->name = term;
	return !strchr(term, ':') && evcc_format_parse(term, strlen(term), &field->format);
}

void layout_pack(const struct pmu_layout *layout, const struct uncore_event *event,
		 uint64_t words[EVCC_CONFIG_WORDS])
{
	for (size_t i = 0; i < event->terms.count; i++) {
		struct pmu_field field;

		if (layout_find(layout, event->terms.items[i].name, &field))
			evcc_format_set(&field.format, event->terms.items[i].value, words);
	}
}

const char *layout_names(struct arena *arena, const struct pmu_layout *layout)
{
	const char *names = "";

	for (size_t i = 0; i < layout->fields.count; i++)
		names = format_string(arena, "%s%s%s", names, i ? ", " : "",
				      layout->fields.items[i].name);
	return names;
}

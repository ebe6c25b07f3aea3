#include "core/terms.h"

static const struct {
	unsigned offset : 8;
	unsigned bit : 24;
} field_places[] = {
#define X(constant, name, member, bit) {offsetof(struct evcc_terms, member), bit},
	EVCC_FIELDS(X)
#undef X
};

const char *evcc_field_name(enum evcc_field field)
{
	static const char names[][14] = {
#define X(constant, name, ...) name,
		EVCC_FIELDS(X)
#undef X
	};

	return names[field];
}

bool evcc_field_is_flag(enum evcc_field field)
{
	return field_places[field].bit;
}

uint64_t evcc_term(const struct evcc_terms *terms, enum evcc_field field)
{
	const uint64_t member =
		*(const uint64_t *)(const void *)((const char *)terms + field_places[field].offset);

	return field_places[field].bit ? (member & field_places[field].bit) != 0 : member;
}

void evcc_set_term(struct evcc_terms *terms, enum evcc_field field, uint64_t value)
{
	uint64_t *member = (uint64_t *)(void *)((char *)terms + field_places[field].offset);
	const uint64_t bit = field_places[field].bit;

	*member = !bit ? value : value ? *member | bit : *member & ~bit;
}

uint32_t evcc_fields_set(const struct evcc_terms *terms)
{
	static const struct evcc_terms none;

	return evcc_fields_differing(terms, &none);
}

uint32_t evcc_fields_differing(const struct evcc_terms *a, const struct evcc_terms *b)
{
	uint32_t differing = 0;

	for (enum evcc_field field = EVCC_FIELD_CODE; field < EVCC_FIELD_COUNT; field++)
		differing |= (uint32_t)(evcc_term(a, field) != evcc_term(b, field)) << field;
	return differing;
}

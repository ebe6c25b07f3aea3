#include "core/field_terms.h"
#include "core/formats.h"
#include "core/libc.h"

size_t evcc_order_fields(const struct evcc_spec *spec, uint64_t chosen,
			 const struct evcc_spec_term *terms[EVCC_MAX_TERMS])
{
	size_t count = 0;

	for (int wants_words = 1; wants_words >= 0; wants_words--) {
		for (size_t i = 0; i < spec->inner_count; i++) {
			const struct evcc_spec_term *term = &spec->terms[i];
			struct evcc_format word;

			if (chosen >> i & 1 &&
			    evcc_format_parse(term->text, term->name_length, &word) == wants_words)
				terms[count++] = term;
		}
	}
	return count;
}

static bool term_has_name(const struct evcc_spec_term *term, const char *name, size_t length)
{
	return term->name_length == length && !memcmp(term->text, name, length);
}

const struct evcc_spec_term *evcc_same_field_in(const struct evcc_spec *spec,
						const struct evcc_spec_term *term)
{
	for (const struct evcc_spec_term *other = spec->terms;
	     other < spec->terms + spec->inner_count; other++) {
		bool is_same = term_has_name(other, term->text, term->name_length);
		const char *name;

		for (unsigned i = 0; (name = evcc_format_synonym(term->text, term->name_length, i));
		     i++)
			is_same |= term_has_name(other, name, strlen(name));
		if (is_same)
			return other;
	}
	return NULL;
}

const char *evcc_field_fault(const struct evcc_spec *spec, const struct evcc_spec_term *term)
{
	if (!term->name_length || (term->form == EVCC_WORD && term->name_length < term->length))
		return "is not a term, which has a name, '=' and a number, as in umask=0x1";
	if (evcc_term_value(evcc_same_field_in(spec, term)) != evcc_term_value(term))
		return "contradicts an earlier part of the spec";
	return NULL;
}

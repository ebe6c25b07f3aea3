#include "review/diff/long_texts.h"
#include "base/limits.h"

#define SHOWN_AGAIN 60

struct long_text {
	struct text key;
	const char *reference; /* null until it has been shown */
};

static struct long_text *long_text_at(struct long_texts *texts, struct text text)
{
	struct arena *arena = texts->keys.arena;
	union map_value *known = map_slot_copy(&texts->by_place, &text, sizeof(text));

	if (!known->pointer) {
		union map_value *key = map_slot(&texts->keys, text);
		struct long_text *added = known->pointer = NEW(arena, struct long_text);

		/* No description starts with a blank, so none can be taken for this. */
		if (!key->constant)
			key->constant = format_string(arena, " %zu", texts->count++);
		added->key = text_of(key->constant);
	}
	return known->pointer;
}

struct text text_key(struct long_texts *texts, struct text text)
{
	return text.length > LONG_TEXT_BYTES ? long_text_at(texts, text)->key : text;
}

struct text text_to_show(struct long_texts *texts, struct text text, const char *side,
			 const struct subject *subject)
{
	struct long_text *known;
	int length = SHOWN_AGAIN;

	if (text.length <= LONG_TEXT_BYTES)
		return text;
	known = long_text_at(texts, text);
	if (known->reference)
		return text_of(known->reference);
	while (length && (text.at[length] & 0xc0) == 0x80) /* within a UTF-8 character */
		length--;
	known->reference =
		format_string(texts->keys.arena, "%.*s... (the %s text of %s %.*s)", length,
			      text.at, side, subject->cpu, TEXT_ARGS(subject->name));
	return text;
}

/* perf's lists and groups of events: a,b and {a,b}:u. */
#include "core/slashes.h"
#include "core/wording.h"

#include <evcc/spec.h>

#if EVCC_DIALECTS

/* The first comma or brace that is not between slashes, or the NUL. */
static const char *list_stop(const char *at)
{
	bool inside = false;
	bool quoted = false;

	for (; *at && (inside || (*at != ',' && *at != '{' && *at != '}')); at++) {
		quoted ^= inside && *at == '\'';
		inside ^= !quoted && *at == '/';
	}
	return at;
}

static bool end_list(struct evcc_list *list, const char *fault)
{
	list->rest = NULL;
	list->fault = fault;
	return false;
}

/* perf ignores the name that may stand before the brace. */
static bool enter_group(struct evcc_list *list, const char *brace)
{
	const char *close = list_stop(brace + 1);

	while (*close == ',')
		close = list_stop(close + 1);
	if (*close != '}')
		return end_list(list, *close ? "a group cannot hold another"
					     : "a group lacks its closing brace");
	list->group_end = close;
	list->modifiers_end = list_stop(close + 1);
	if (*list->modifiers_end && *list->modifiers_end != ',')
		return end_list(list, "a comma must follow a group");
	list->rest = brace + 1;
	return true;
}

bool evcc_list_next(struct evcc_list *list)
{
	const char *stop = list->rest ? list_stop(list->rest) : NULL;

	if (!stop)
		return false;
	list->leads_group = *stop == '{';
	if (list->leads_group && !enter_group(list, stop))
		return false;
	list->in_group = list->group_end && list->rest <= list->group_end;
	stop = list->leads_group ? list_stop(list->rest) : stop;
	if (*stop == '}' && !list->in_group)
		return end_list(list, "a closing brace has no group");
	list->event = list->rest;
	list->length = evcc_trim(&list->event, stop);
	stop = *stop == '}' ? list->modifiers_end : stop;
	list->rest = *stop ? stop + 1 : NULL;
	return true;
}

/* Unlike evcc_say_bytes it changes no byte, since the text is to be parsed and not shown. */
static void copy_as_typed(struct evcc_wording *out, const char *bytes, size_t length)
{
	for (size_t i = 0; i < length; i++, out->length++) {
		if (out->length + 1 < out->size)
			out->text[out->length] = bytes[i];
	}
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through `out`
size_t evcc_list_print(const struct evcc_list *list, char *text, size_t size)
{
	const char *brace = list->group_end;
	const size_t closing = list->in_group ? evcc_trim(&brace, list->modifiers_end) : 0;
	const bool has_modifiers = closing > 1;
	struct evcc_wording out = {text, size, 0};

	if (has_modifiers)
		copy_as_typed(&out, "{", 1);
	copy_as_typed(&out, list->event, list->length);
	if (has_modifiers)
		copy_as_typed(&out, brace, closing);
	return evcc_finish_wording(&out);
}

#endif

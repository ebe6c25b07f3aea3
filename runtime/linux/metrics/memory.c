/* A meter's arrays and texts, which last until it is closed. */
#include "linux/metrics/meter.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *evcc_meter_grow(struct evcc_meter *meter, void *items, size_t count, size_t *capacity,
		      size_t size)
{
	void *larger;

	if (count < *capacity)
		return items;
	*capacity = 2 * count + 16;
	larger = evcc_keep(&meter->probe, *capacity * size);
	return larger && count ? memcpy(larger, items, count * size) : larger;
}

const char *evcc_meter_text(struct evcc_meter *meter, const char *format, ...)
{
	char text[2 * sizeof(meter->error.message)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	return evcc_keep_text(&meter->probe, text, strlen(text));
}

#include "pmus/drivers.h"
#include "core/number.h"
#include "pmus/statements.h"

/* The event and umask fields, which is what a code with no mask of its own is compared in. */
#define SELECT_BITS 0xffff

static uint64_t number_of(struct text text)
{
	uint64_t number;

	if (!evcc_read_number(text.at, text.length, &number))
		refuse_statement(text);
	return number;
}

/* "FORMAT CODE[/MASK]..." */
static void read_kept(struct arena *arena, struct text rest, struct driver *driver)
{
	struct evcc_format bits;
	struct text word;

	take_statement_word(&rest, &word);
	if (!evcc_format_parse(word.at, word.length, &bits))
		refuse_statement(word);
	while (take_statement_word(&rest, &word)) {
		struct text code = {0};

		text_split(&word, '/', &code);
		*LIST_ADD(arena, &driver->kept) = (struct kept_bits){
			bits, number_of(code), word.at ? number_of(word) : SELECT_BITS};
	}
}

static void read_driver(struct drivers *drivers, struct driver *driver, bool is_described)
{
	const struct text name = text_of(driver->pmu.name);
	bool is_complete = false;

	choose_statements(drivers->known, drivers->model);
	for (size_t i = 0; i < drivers->known->chosen.count; i++) {
		const struct pmu_statement *statement = drivers->known->chosen.items[i];

		is_complete |= statement->keyword == KEYWORD_COMPLETE;
		if (statement->keyword < KEYWORD_KEEPS ||
		    (!words_have(statement->subjects, name) &&
		     !words_have(statement->subjects, pmu_without_box(name))))
			continue;
		is_described = true;
		if (statement->keyword == KEYWORD_KEEPS)
			read_kept(drivers->by_name.arena, statement->rest, driver);
		else if (!text_is(text_trim(statement->rest), "*"))
			driver->aliases = text_trim(statement->rest);
	}
	if (driver->pmu.lacks_driver || driver->pmu.driver_name || (is_complete && !is_described))
		driver->presence = PMU_ABSENT;
	else
		driver->presence = is_described ? PMU_PRESENT : PMU_UNKNOWN;
}

const struct driver *driver_named(struct drivers *drivers, struct text name)
{
	struct arena *arena = drivers->by_name.arena;
	union map_value *slot = map_slot_copy(&drivers->by_name, name.at, name.length);
	struct driver *driver = slot->pointer;
	bool is_described = false;

	if (driver)
		return driver;
	driver = slot->pointer = NEW(arena, struct driver);
	if (!text_starts_with(name, "uncore_")) {
		driver->pmu.name = format_string(arena, "uncore_%.*s", TEXT_ARGS(name));
		is_described = pmu_describe(drivers->known, drivers->model, &driver->pmu);
	}
	if (!is_described) {
		driver->pmu.name = text_string(arena, name);
		is_described = pmu_describe(drivers->known, drivers->model, &driver->pmu);
	}
	read_driver(drivers, driver, is_described);
	return driver;
}

bool driver_lacks_alias(const struct driver *driver, struct text name)
{
	return driver->aliases.at && !words_have(driver->aliases, name);
}

uint64_t driver_drops(const struct driver *driver, const uint64_t words[EVCC_CONFIG_WORDS],
		      unsigned word)
{
	const struct pmu_layout *layout = driver->pmu.layout;
	uint64_t kept = 0;

	for (size_t i = 0; i < driver->kept.count; i++) {
		const struct kept_bits *row = &driver->kept.items[i];

		if (row->bits.word == word && (words[0] & row->mask) == row->code)
			kept |= row->bits.bits;
	}
	/* A driver with no such rules takes whatever it has a field for. */
	for (size_t i = 0; !driver->kept.count && i < layout->fields.count; i++) {
		if (layout->fields.items[i].format.word == word)
			kept |= layout->fields.items[i].format.bits;
	}
	return words[word] & ~kept;
}

const char *dropped_filter_help(const struct driver *driver,
				const uint64_t words[EVCC_CONFIG_WORDS], unsigned word)
{
	uint64_t other[EVCC_CONFIG_WORDS];
	struct pmu_field enable;

	memcpy(other, words, sizeof(other));
	other[word] <<= 32;
	if (words[word] <= UINT32_MAX && !driver_drops(driver, other, word))
		return "if the value is for the second filter register, shift it left by 32 bits";
	other[word] = words[word];
	if (layout_find(driver->pmu.layout, "tid_en", &enable) &&
	    evcc_format_set(&enable.format, 1, other) && !driver_drops(driver, other, word))
		return "a filter by thread also needs tid_en=1";
	return "the driver has no such filter for this code and mask; check all three";
}

/* The first bytes say where the tail is and what a sample holds. The rest is the ring's unread. */
#include "linux/sample/ring.h"
#include "fuzz.h"

#include <linux/perf_event.h>

static void check_sample(struct evcc_record *record, uint64_t sample_type)
{
	/* A copy of the exact size, so that a read past the record shows. */
	uint64_t *words = memcpy(must(malloc(record->size)), record->bytes, record->size);
	const uint64_t *end = words + record->size / 8;

	record->bytes = words;
	if (evcc_sample_parse(record, sample_type)) {
		REQUIRE(record->ip == words[2] && record->time == words[4]);
		REQUIRE(!record->chain_length ||
			record->chain_length <= (size_t)(end - record->chain));
		REQUIRE(!record->ibs_word_count ||
			record->ibs_word_count <= (size_t)(end - record->ibs_words));
	}
	free(words);
}

static void read_ring(struct evcc_unread unread, const char *expected, uint64_t sample_type)
{
	static uint64_t spare[EVCC_RECORD_WORDS];
	const uint64_t start = unread.tail;
	struct evcc_record record;
	size_t offset = 0;

	while (evcc_record_take(&unread, spare, &record)) {
		REQUIRE(record.size && !memcmp(record.bytes, expected + offset, record.size));
		offset += record.size;
		REQUIRE(unread.tail == start + offset && offset <= unread.head - start);
		if (record.is_sample)
			check_sample(&record, sample_type);
	}
	REQUIRE(unread.tail == unread.head);
}

void fuzz_ring(struct text input)
{
	const unsigned char *bytes = (const unsigned char *)input.at;
	struct evcc_unread unread;
	unsigned char *ring;

	if (input.length < 3)
		return;
	unread.size = (size_t)8 << bytes[0] % 10;
	/* Just short of where the positions themselves wrap. */
	unread.tail = 0 - (uint64_t)bytes[1] * (bytes[2] & 8 ? 1 : 8);
	unread.head = unread.tail + input.length - 3;
	unread.data = ring = must(calloc(1, unread.size));
	for (size_t i = 0; i < input.length - 3; i++)
		ring[(unread.tail + i) % unread.size] = bytes[3 + i];
	read_ring(unread, input.at + 3,
		  (bytes[2] & 1 ? PERF_SAMPLE_PERIOD : 0) |
			  (bytes[2] & 2 ? PERF_SAMPLE_CALLCHAIN : 0) |
			  (bytes[2] & 4 ? PERF_SAMPLE_RAW : 0) |
			  (bytes[2] & 8 ? PERF_SAMPLE_CPU : 0) |
			  (bytes[2] & 16 ? PERF_SAMPLE_READ : 0));
	free(ring);
}

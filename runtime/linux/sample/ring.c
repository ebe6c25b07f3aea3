#include "linux/sample/ring.h"

#include <linux/perf_event.h>
#include <string.h>

bool evcc_record_take(struct evcc_unread *unread, uint64_t *spare, struct evcc_record *record)
{
	const uint64_t available = unread->head - unread->tail;
	const size_t at = (size_t)unread->tail & (unread->size - 1);
	const size_t until_end = unread->size - at;
	struct perf_event_header header = {0, 0, 0};
	const uint64_t *words;

	/* Records are multiples of 8 bytes, so a header never wraps. */
	if (available >= sizeof(header) && available <= unread->size && at % 8 == 0)
		memcpy(&header, unread->data + at, sizeof(header));
	if (!header.size || header.size % 8 || header.size > available) {
		unread->tail = unread->head;
		return false;
	}
	words = (const uint64_t *)(const void *)(unread->data + at);
	if (header.size > until_end) {
		memcpy(spare, unread->data + at, until_end);
		memcpy(spare + until_end / 8, unread->data, header.size - until_end);
		words = spare;
	}
	unread->tail += header.size;
	memset(record, 0, sizeof(*record));
	record->bytes = words;
	record->size = header.size;
	record->type = header.type;
	record->is_sample = header.type == PERF_RECORD_SAMPLE;
	record->in_kernel =
		(header.misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL;
	if (record->is_sample && header.size >= 16)
		record->id = words[1];
	if (header.type == PERF_RECORD_LOST && header.size >= 24)
		record->lost = words[2];
	return true;
}

/* A word that is really two 32-bit fields. */
static void split_word(const uint64_t *word, uint32_t *first, uint32_t *second)
{
	uint32_t halves[2];

	memcpy(halves, word, sizeof(halves));
	*first = halves[0];
	*second = halves[1];
}

bool evcc_sample_parse(struct evcc_record *record, uint64_t sample_type)
{
	const uint64_t *word = record->bytes;
	const uint64_t *const end = word + record->size / 8;
	const int fixed_words = sample_type & PERF_SAMPLE_CPU ? 6 : 5;
	uint32_t raw_size;

	if (end - word < fixed_words + (sample_type & PERF_SAMPLE_PERIOD ? 1 : 0))
		return false;
	record->ip = word[2];
	split_word(&word[3], &record->pid, &record->tid);
	record->time = word[4];
	record->weight = 1;
	word += fixed_words;
	if (sample_type & PERF_SAMPLE_PERIOD)
		record->period = *word++;
	if (sample_type & PERF_SAMPLE_READ) {
		if (word == end || *word > (uint64_t)(end - word - 1) / 2)
			return false;
		record->group_size = (size_t)*word++;
		record->group_counts = word;
		word += 2 * record->group_size;
	}
	if (sample_type & PERF_SAMPLE_CALLCHAIN) {
		if (word == end || *word >= (uint64_t)(end - word))
			return false;
		record->chain_length = (size_t)*word++;
		record->chain = word;
		word += record->chain_length;
	}
	if (!(sample_type & PERF_SAMPLE_RAW))
		return true;
	if (word == end)
		return false;
	split_word(word++, &raw_size, &record->ibs_capabilities);
	if (raw_size < 4 || (raw_size - 4) / 8 > (size_t)(end - word))
		return false;
	record->ibs_words = word;
	record->ibs_word_count = (raw_size - 4) / 8;
	return true;
}

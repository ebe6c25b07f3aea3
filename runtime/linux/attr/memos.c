/* Answers that were slow to find. A slot is filled only once, so readers need no lock. */
#include "core/tables.h"
#include "linux/attr/attr.h"

#include <stdlib.h>
#include <string.h>

/* How many slots after its own an answer may take. */
#define MEMO_PROBES 8
#define LONGEST_MEMO 512

struct evcc_memo {
	struct evcc_answer answer;
	unsigned form;
	size_t length;
	char spec[];
};

static bool is_memo_for(const struct evcc_memo *memo, const char *spec, size_t length,
			unsigned form)
{
	return memo->length == length && memo->form == form && !memcmp(memo->spec, spec, length);
}

const struct evcc_answer *evcc_recall(const struct evcc_host *host, const char *spec, size_t length,
				      unsigned form)
{
	const size_t home = (size_t)evcc_hash_name(spec, length);

	for (size_t i = 0; i < MEMO_PROBES; i++) {
		const struct evcc_memo *memo = __atomic_load_n(
			&host->memos[(home + i) % EVCC_MEMO_SLOTS], __ATOMIC_ACQUIRE);

		if (!memo)
			break;
		if (is_memo_for(memo, spec, length, form))
			return &memo->answer;
	}
	return NULL;
}

void evcc_remember(struct evcc_host *host, const char *spec, size_t length, unsigned form,
		   const struct evcc_answer *answer)
{
	const size_t home = (size_t)evcc_hash_name(spec, length);
	struct evcc_memo *memo = length > LONGEST_MEMO ? NULL : malloc(sizeof(*memo) + length);

	if (!memo)
		return;
	memo->answer = *answer;
	memo->form = form;
	memo->length = length;
	memcpy(memo->spec, spec, length);
	for (size_t i = 0; i < MEMO_PROBES; i++) {
		struct evcc_memo *there = NULL;

		if (__atomic_compare_exchange_n(&host->memos[(home + i) % EVCC_MEMO_SLOTS], &there,
						memo, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
			return;
		if (is_memo_for(there, spec, length, form))
			break;
	}
	free(memo);
}

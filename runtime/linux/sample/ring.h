/* Reading a ring's records. These are pure functions, and trust nothing in the bytes. */
#ifndef EVCC_LINUX_RING_H
#define EVCC_LINUX_RING_H

#include "core/internal.h"

#include <evcc/linux.h>

/* A record's size has 16 bits. */
#define EVCC_RECORD_WORDS (65536 / 8)

/* What has yet to be read of a ring. The positions only grow. */
struct evcc_unread {
	const unsigned char *data; /* aligned to 8 bytes */
	size_t size;               /* a power of two, at least 8 */
	uint64_t tail, head;
};

/*
 * Take a record from the tail, and fill in *record's bytes, size, type and id, with the rest 0. One
 * that wraps is copied to `spare`, of EVCC_RECORD_WORDS. Returns false if there is none. After a
 * malformed record the next cannot be found, so the tail then moves to the head.
 */
EVCC_INTERNAL bool evcc_record_take(struct evcc_unread *unread, uint64_t *spare,
				    struct evcc_record *record);

/*
 * Fill in the fields of a sample that was taken. It has an identifier, IP, TID and time, and may
 * have a CPU, a period, a group's counts, a call chain and IBS's raw data. Returns false if it is
 * too short for them.
 */
EVCC_INTERNAL bool evcc_sample_parse(struct evcc_record *record, uint64_t sample_type);

#endif

/* The fuzz targets, and the checks that they share. */
#ifndef FUZZ_H
#define FUZZ_H

#include "ir/job.h"

#include <stdlib.h>

/* Unlike assert, it survives NDEBUG and a closed standard error. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
_Noreturn void fail(const char *file, int line, const char *condition);

/* libFuzzer's entry point. EVCC_FUZZ_TARGET names the target. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* bundle.c: make the files of a bundle in a new directory, after those of `preamble`. */
char *bundle_unpack(struct arena *arena, const char *preamble, struct text bundle);
void bundle_remove(const char *directory);

void fuzz_tree(const char *preamble, struct text input);
void fuzz_specs(struct text input);
void fuzz_ring(struct text input);

/* specs.c: what must hold for any spec, and for any lines of specs together. */
void check_spec(const struct evcc_cpu *cpu, const char *spec, unsigned flags);
void check_spec_lines(const struct evcc_cpu *cpu, struct text lines);

#endif

/* Findings as text for people. */
#ifndef FINDINGS_DIAGNOSTICS_H
#define FINDINGS_DIAGNOSTICS_H

#include "findings/findings.h"

#include <stdio.h>

void finding_print(struct sources *sources, const struct finding *finding, FILE *stream,
		   bool is_error);

/*
 * Print, in order, those that are not hidden and have at least the level `least`. Those from the
 * level `error` up are called errors, and the rest warnings.
 */
void findings_print(struct findings *findings, FILE *stream, enum level least, enum level error);

#endif

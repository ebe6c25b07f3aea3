/* Findings for programs. Each prints, on standard output, those that are folded and not hidden. */
#ifndef REVIEW_FORMATS_H
#define REVIEW_FORMATS_H

#include "findings/findings.h"

/* One object a line. */
void print_findings_json(struct findings *findings);

/* SARIF 2.1.0. Those from the level `error` up are errors, and the rest warnings. */
void print_findings_sarif(struct findings *findings, enum level error);

/* GitHub Actions' workflow commands, which become annotations. */
void print_findings_github(struct findings *findings, enum level error);

#endif

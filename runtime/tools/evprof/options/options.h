/* From the command line to a request. */
#ifndef EVPROF_OPTIONS_H
#define EVPROF_OPTIONS_H

#include "tools/evprof/evprof.h"

/* Bits, so that an option can name the commands that take it. */
enum command {
	LIST = 1,
	STAT = 2,
	RECORD = 4
};

/* What a step returns, in place of an exit status, for the work to go on. */
#define GO_ON (-1)

extern const char usage[];

/* These return the exit status. */
int print_usage(void);
int print_version(void);

/* words[0] is the command's name. Returns GO_ON or the exit status. */
int take_options(enum command command, int count, char **words, struct request *request);

/* Refuse options that contradict each other, and settle what they imply. Returns as above. */
int check_request(enum command command, struct request *request);

/* targets.c: settle the target, and then fill in the scopes. Both return as above. */
int settle_target(enum command command, struct request *request);
int make_scopes(struct request *request);

/*
 * If perf's command of that name has the option, say that evprof lacks it and return true. It is
 * written with its dashes, and without its value.
 */
bool say_if_perfs_option(enum command command, const char *option);

#endif

/* What `evcc metric --counts` reads, through to the values of the fixed server's metrics. */
#include "base/buffer.h"
#include "cli/metric/metric_report.h"
#include "fuzz.h"
#include "metrics/resolve.h"

#include <math.h>

#define PATH "/counts"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* A refusal names its place, and nothing else prints. */
static enum exit_status read_counts(struct job *job, struct text text, struct counts *counts)
{
	enum exit_status status;
	struct text printed;

	bundle_mount_file(PATH, text);
	capture_start();
	status = counts_read(job, PATH, counts);
	printed = capture_end(FOR_PEOPLE);
	REQUIRE(status ? text_starts_with(printed, PATH ":") : !printed.length);
	return status;
}

/* The file as Windows would save it must give the same counts. */
static void check_on_windows(struct text text, enum exit_status status, const struct counts *counts)
{
	struct buffer saved = {0};
	struct counts again = {0};
	struct job job;

	job_start(&job);
	put(&saved, text_starts_with(text, BYTE_ORDER_MARK) ? "" : BYTE_ORDER_MARK);
	for (struct text line; text_split(&text, '\n', &line); put(&saved, "\r\n"))
		put_bytes(&saved, line.at, line.length);
	REQUIRE(read_counts(&job, buffer_text(&saved), &again) == status);
	REQUIRE(again.count == counts->count);
	for (size_t i = 0; i < again.count; i++) {
		const struct count *a = &again.items[i];
		const struct count *b = &counts->items[i];

		REQUIRE(a->value == b->value && a->state == b->state && a->is_raw == b->is_raw);
		REQUIRE(text_equal(a->label, b->label) && text_equal(a->unit, b->unit));
	}
	buffer_release(&saved);
	job_release(&job);
}

/* Each input chooses one metric to print, and the format. */
static void check_report(struct query *query, const struct counts *counts, size_t choice)
{
	struct worksheet sheet;
	struct evcc_cpu cpu;

	REQUIRE(!evcc_cpu_at(query->db, 0, &cpu));
	query->json = choice % 2 ? json_start() : NULL;
	worksheet_start(&sheet, query, &cpu);
	worksheet_take_counts(&sheet, counts);
	capture_start();
	report_value(&sheet, choice / 2 % sheet.set.metric_count);
	REQUIRE(capture_end(query->json ? JSON_LINES : FOR_PEOPLE).length);
}

void fuzz_counts(struct text input)
{
	static const struct evcc_db *db;
	static struct job server;
	struct query query = {.printed.arena = &query.job.arena};
	struct counts counts = {0};
	enum exit_status status;

	if (!db) {
		borrow_server(&server);
		metrics_resolve(&server);
		db = compile_tables(&server);
	}
	job_start(&query.job);
	query.job.database = server.database;
	query.db = db;
	status = read_counts(&query.job, input, &counts);
	REQUIRE(status || counts.count);
	for (size_t i = 0; i < counts.count; i++) {
		const struct count *count = &counts.items[i];

		REQUIRE(count->label.length && isfinite(count->value) && count->value >= 0);
	}
	check_on_windows(input, status, &counts);
	if (!status)
		check_report(&query, &counts, input.length);
	query_close(&query);
}

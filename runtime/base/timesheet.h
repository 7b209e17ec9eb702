/* Sums of time by name, for profiling. No result of the simulation depends on them. */
#pragma once

#include <stdint.h>

#define TIMESHEET_MAX_ENTRIES 128

typedef struct TimesheetEntry {
    const char *name; /* told apart by its address */
    int64_t nanoseconds;
} TimesheetEntry;

typedef struct Timesheet {
    TimesheetEntry entries[TIMESHEET_MAX_ENTRIES];
    uint32_t count;
} Timesheet;

/* With a NULL sheet, both do nothing. `stop` returns the time, to start the next entry from. */
int64_t timesheet_start(const Timesheet *sheet);
int64_t timesheet_stop(Timesheet *sheet, const char *name, int64_t started);

#include "base/timesheet.h"

#include <time.h>

int64_t timesheet_start(const Timesheet *sheet)
{
    struct timespec now = {0};

    if (sheet)
        clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t timesheet_stop(Timesheet *sheet, const char *name, int64_t started)
{
    int64_t now = timesheet_start(sheet);
    uint32_t index = 0;

    while (sheet && index < sheet->count && sheet->entries[index].name != name)
        index++;

    if (sheet && index < TIMESHEET_MAX_ENTRIES) {
        if (index == sheet->count)
            sheet->entries[sheet->count++] = (TimesheetEntry){name, 0};
        sheet->entries[index].nanoseconds += now - started;
    }
    return now;
}

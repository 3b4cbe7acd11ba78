// Local time is UTC.
#include <time.h>

[[gnu::weak]] struct tm *localtime(const time_t *moment) { return gmtime(moment); }
[[gnu::weak]] struct tm *localtime_r(const time_t *moment, struct tm *result) { return gmtime_r(moment, result); }
[[gnu::weak]] char *ctime(const time_t *moment) { return asctime(gmtime(moment)); }

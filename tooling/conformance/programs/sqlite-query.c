// Asks a database in memory one query. With SQLITE_OS_OTHER, SQLite leaves it to its user to supply an operating system.
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fill_at_random(sqlite3_vfs *system, int size, char *bytes) {
  for (int index = 0; index < size; index++)
    bytes[index] = rand();
  return size;
}

int sqlite3_os_init(void) {
  static sqlite3_vfs system = {.iVersion = 1, .mxPathname = 64, .zName = "memory", .xRandomness = fill_at_random};
  return sqlite3_vfs_register(&system, 1);
}

int sqlite3_os_end(void) { return SQLITE_OK; }

static int append_row(void *answer, int count, char **values, char **names) {
  for (int column = 0; column < count; column++)
    strcat(strcat(answer, values[column]), column + 1 < count ? " " : "\n");
  return 0;
}

int main(void) {
  const char *query = "create table squares(n, square);"
                      "with recursive c(n) as (select 1 union all select n + 1 from c where n < 100)"
                      "  insert into squares select n, n * n from c;"
                      "select n % 3, count(*), round(avg(square), 2) from squares group by 1 order by 1;";
  sqlite3 *database;
  char answer[256] = "";
  if (sqlite3_open(":memory:", &database) || sqlite3_exec(database, query, append_row, answer, NULL)) {
    puts(sqlite3_errmsg(database));
    return 1;
  }
  fputs(answer, stdout);
  return sqlite3_close(database) || strcmp(answer, "0 33 3417.0\n1 34 3416.5\n2 33 3316.0\n") != 0;
}

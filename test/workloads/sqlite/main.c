//===- main.c - Runs the SQL on standard input ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The database is in memory. Its operating system has no files, a clock that
// stands still and no randomness, so that every run takes the same path.
//
//===----------------------------------------------------------------------===//

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

static int openFile(sqlite3_vfs *System, const char *Name, sqlite3_file *File,
                    int Flags, int *Granted) {
  return SQLITE_CANTOPEN;
}

static int randomBytes(sqlite3_vfs *System, int Count, char *Bytes) {
  memset(Bytes, 0, Count);
  return Count;
}

static int currentTime(sqlite3_vfs *System, double *JulianDay) {
  *JulianDay = 2451545;
  return SQLITE_OK;
}

int sqlite3_os_init(void) {
  static sqlite3_vfs System = {.iVersion = 1,
                               .szOsFile = sizeof(sqlite3_file),
                               .mxPathname = 64,
                               .zName = "none",
                               .xOpen = openFile,
                               .xRandomness = randomBytes,
                               .xCurrentTime = currentTime};
  return sqlite3_vfs_register(&System, 1);
}

int sqlite3_os_end(void) { return SQLITE_OK; }

static int printRow(void *Context, int Count, char **Values, char **Names) {
  for (int I = 0; I != Count; ++I) {
    fputs(Values[I] ? Values[I] : "NULL", stdout);
    putchar(I + 1 == Count ? '\n' : '|');
  }
  return 0;
}

int main(void) {
  static char Script[1 << 16];
  size_t Size = fread(Script, 1, sizeof(Script) - 1, stdin);
  if (!feof(stdin)) {
    fputs("the script is longer than 64 KiB\n", stderr);
    return 1;
  }
  Script[Size] = 0;
  sqlite3 *Database;
  int Failed =
      sqlite3_open(":memory:", &Database) != SQLITE_OK ||
      sqlite3_exec(Database, Script, printRow, NULL, NULL) != SQLITE_OK;
  if (Failed)
    fprintf(stderr, "%s\n", sqlite3_errmsg(Database));
  sqlite3_close(Database);
  return Failed;
}

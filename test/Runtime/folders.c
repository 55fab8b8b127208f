// Folders, attributes and descriptors. None of them leads out of --dir.
//
// RUN: rm -rf "%t" && mkdir -p "%t/box" "%t/box2" "%t/out" && cd "%t"
// RUN: echo secret > out/file && chmod 644 out/file && touch -d @5 out/file
// RUN: ln -s ../out box/link && ln -s "%t/out/file" box/absolute
// RUN: clang -O2 -mperm "%s" -o program
// RUN: perm-sim --fast --dir box program
// RUN: grep -x redirected box/log
// RUN: stat -c "%%a %%Y %%s" out/file | grep -x "644 5 7"
// RUN: ls out box2 | count 4

#include "Inputs/Check.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#define FAILS(Call, Error) CHECK((errno = 0, (Call) == -1) && errno == (Error))

static int isAt(const char *Expected) {
  char Path[32];
  return getcwd(Path, sizeof Path) && !strcmp(Path, Expected);
}

static void folders(void) {
  CHECK(isAt("/dir") && !getcwd((char[4]){0}, 4) && errno == ERANGE);
  CHECK(!mkdir("a/", 0755) && !chdir("a") && isAt("/dir/a"));
  FAILS(mkdir("../a", 0755), EEXIST);
  CHECK(!close(creat("z", 0600)) && !mkdir("/dir/a/b", 0755));
  FAILS(chdir("z"), ENOTDIR);
  CHECK(!rename("/dir/a", "../c") && isAt("/dir/c") && !chdir(".."));
  CHECK(!strcmp(realpath("c/b/.././z", (char[1024]){0}), "/dir/c/z"));

  DIR *Folder = opendir("c");
  for (int Round = 0; Round != 2; ++Round, rewinddir(Folder)) {
    char Names[32] = "";
    for (struct dirent *Entry; (Entry = readdir(Folder));)
      snprintf(Names + strlen(Names), 8, "%s ", Entry->d_name);
    CHECK(!strcmp(Names, Round ? ". .. y z " : ". .. b z "));
    CHECK(Round || !renameat(dirfd(Folder), "b", AT_FDCWD, "c/y"));
  }
  struct dirent **List;
  CHECK(scandir("c", &List, NULL, alphasort) == 4 && *List[3]->d_name == 'z');
  glob_t Found;
  CHECK(!glob("c/[x-z]", 0, NULL, &Found) && Found.gl_pathc == 2);

  FAILS(remove("c"), ENOTEMPTY);
  CHECK(!unlinkat(dirfd(Folder), "z", 0) && !closedir(Folder));
  CHECK(!remove("c/y") && !rmdir("c") && !opendir("c") && errno == ENOENT);
}

static void attributes(void) {
  struct stat A, B;
  umask(077);
  int File = open("f", O_RDWR | O_CREAT, 0666);
  CHECK(write(File, "12345", 5) == 5 && !ftruncate(File, 3) && !fsync(File));
  CHECK(!fstat(File, &A) && A.st_mode == (S_IFREG | 0600) && A.st_size == 3);
  CHECK(!access("f", R_OK | W_OK) && access("f", X_OK) && access("g", F_OK));
  CHECK(!chmod("f", 04750) && !utime("f", &(struct utimbuf){1, 5000000000}));
  CHECK(!stat("f", &B) && B.st_mode == (S_IFREG | 0750));
  CHECK(B.st_mtime == 5000000000 && B.st_ino == A.st_ino);
  CHECK(!stat(".", &B) && S_ISDIR(B.st_mode) && B.st_ino != A.st_ino);

  char Text[8] = "";
  int Copy = dup(File);
  CHECK(lseek(Copy, 1, SEEK_SET) == 1 && !close(Copy));
  CHECK(read(File, Text, 7) == 2 && pread(File, Text, 1, 0) == 1);
  CHECK(!strcmp(Text, "13") && fcntl(File, F_GETFL) == O_RDWR);
  CHECK(fcntl(File, F_DUPFD, 20) == 20);
  FAILS(dup(Copy), EBADF);
  FAILS(dup2(File, 256), EBADF);
  FAILS(read(open(".", O_RDONLY), Text, 1), EISDIR);

  CHECK(!lstat("link", &A) && S_ISLNK(A.st_mode));
  CHECK(readlink("link", Text, 4) == 4 && !strcmp(Text, "../o"));
  FAILS(readlink("f", Text, 4), EINVAL);
  FAILS(symlink("f", "g"), ENOSYS);
}

static void outside(const char *Path) {
  struct stat Status;
  FAILS(stat(Path, &Status), EACCES);
  FAILS(access(Path, F_OK), EACCES);
  FAILS(chmod(Path, 0600), EACCES);
  FAILS(utime(Path, NULL), EACCES);
  FAILS(truncate(Path, 0), EACCES);
  FAILS(chdir(Path), EACCES);
  FAILS(openat(open(".", O_RDONLY), Path, O_RDONLY), EACCES);
  CHECK(!opendir(Path) && errno == EACCES && !realpath(Path, NULL));
}

static void bounds(void) {
  const char *Paths[] = {"..",      "../out/file", "link",     "link/file", "/",
                         "/dir/..", "/dir/link/",  "absolute", "/dir2"};
  for (unsigned I = 0; I != sizeof Paths / sizeof *Paths; ++I)
    outside(Paths[I]);
  FAILS(mkdir("link/new", 0777), EACCES);
  FAILS(mkdir("../new/", 0777), EACCES);
  FAILS(rmdir("../box2"), EACCES);
  FAILS(rmdir("link/"), ENOTDIR);
  FAILS(rename("../", "x"), EACCES);
  CHECK(rmdir("/dir") && rename("/dir/", "x"));
  FAILS(fchmodat(AT_FDCWD, "absolute", 0600, AT_SYMLINK_NOFOLLOW), EACCES);
  CHECK(!mkdir("deep", 0777) && !chdir("deep"));
  outside("../..");
  outside("../link/file");
  CHECK(!chdir("/dir"));
}

int main(void) {
  folders();
  attributes();
  bounds();
  struct stat Status;
  CHECK(dup2(creat("log", 0666), 1) == 1 && !fstat(1, &Status));
  return !S_ISREG(Status.st_mode) || puts("redirected") < 0;
}

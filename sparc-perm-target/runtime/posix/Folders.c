//===- Folders.c - Reading folders ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct __perm_folder {
  int File;
  long Next;
  struct dirent Entry;
};

WEAK DIR *fdopendir(int File) {
  struct stat Status;
  if (fstat(File, &Status) || (!S_ISDIR(Status.st_mode) && fail(ENOTDIR)))
    return NULL;
  DIR *Folder = malloc(sizeof *Folder);
  if (Folder) {
    Folder->File = File;
    Folder->Next = 0;
  }
  return Folder;
}

WEAK DIR *opendir(const char *Path) {
  int File = host(PERM_HOST_OPEN, (uintptr_t)Path,
                  PERM_OPEN_READ | PERM_OPEN_ONLY_FOLDER, 0);
  if (File == -1)
    return NULL;
  DIR *Folder = fdopendir(File);
  if (!Folder)
    host(PERM_HOST_CLOSE, File, 0, 0);
  return Folder;
}

WEAK int closedir(DIR *Folder) {
  int File = Folder->File;
  free(Folder);
  return host(PERM_HOST_CLOSE, File, 0, 0);
}

WEAK struct dirent *readdir(DIR *Folder) {
  struct {
    uint32_t Serial, Type;
    char Name[PERM_ENTRY_BYTES - 8];
  } Reply;
  if (host(PERM_HOST_READ_FOLDER, Folder->File, (uintptr_t)&Reply,
           Folder->Next) != 1)
    return NULL;
  ++Folder->Next;
  Folder->Entry.d_ino = Reply.Serial;
  Folder->Entry.d_type = Reply.Type;
  memcpy(Folder->Entry.d_name, Reply.Name, strlen(Reply.Name) + 1);
  return &Folder->Entry;
}

WEAK int dirfd(DIR *Folder) { return Folder->File; }
WEAK long telldir(DIR *Folder) { return Folder->Next; }
WEAK void seekdir(DIR *Folder, long Place) { Folder->Next = Place; }
WEAK void rewinddir(DIR *Folder) { Folder->Next = 0; }

WEAK int alphasort(const struct dirent **A, const struct dirent **B) {
  return strcmp((*A)->d_name, (*B)->d_name);
}

/// Appends a copy of \p Entry to the \p Count entries of \p List.
static bool append(struct dirent ***List, int Count,
                   const struct dirent *Entry) {
  struct dirent **Longer = realloc(*List, (Count + 1) * sizeof(void *));
  if (!Longer)
    return false;
  *List = Longer;
  Longer[Count] = malloc(sizeof *Entry);
  if (Longer[Count])
    *Longer[Count] = *Entry;
  return Longer[Count];
}

WEAK int scandir(const char *Path, struct dirent ***Result,
                 int (*Wanted)(const struct dirent *),
                 int (*Order)(const struct dirent **, const struct dirent **)) {
  DIR *Folder = opendir(Path);
  if (!Folder)
    return -1;
  struct dirent **List = NULL, *Entry;
  int Count = 0;
  while ((Entry = readdir(Folder))) {
    if (Wanted && !Wanted(Entry))
      continue;
    if (!append(&List, Count, Entry))
      break;
    ++Count;
  }
  closedir(Folder);
  if (Entry) {
    while (Count)
      free(List[--Count]);
    free(List);
    return fail(ENOMEM);
  }
  if (Order && List)
    qsort(List, Count, sizeof(void *),
          (int (*)(const void *, const void *))Order);
  *Result = List;
  return Count;
}
